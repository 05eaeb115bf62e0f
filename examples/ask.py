"""Asks libquti the four founding puzzles, through ctypes: ask.py [PATH OF THE LIBRARY]."""

import ctypes
import json
import sys
from typing import Any

quti = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "libquti.so.1")
quti.quti_answer_get.restype = ctypes.c_size_t


def ask(*words: str) -> Any:
    """The answer to the words of a command line, as its JSON."""
    question, answer = ctypes.c_void_p(), ctypes.c_void_p()
    error = ctypes.create_string_buffer(512)
    array = (ctypes.c_char_p * len(words))(*(word.encode() for word in words))
    try:
        if quti.quti_question_parse(
            array, ctypes.c_size_t(len(words)), ctypes.byref(question), error
        ) or quti.quti_solve(question, None, ctypes.byref(answer), error):
            raise ValueError(error.value.decode())
        size = quti.quti_answer_get(answer, b"", None, ctypes.c_size_t(0)) + 1
        text = ctypes.create_string_buffer(size)
        quti.quti_answer_get(answer, b"", text, ctypes.c_size_t(size))
        return json.loads(text.value)
    finally:
        quti.quti_answer_free(answer)
        quti.quti_question_free(question)


print(ask("cover", "rook", "bishop", "--game", "shogi")["total"])
print(ask("path", "bishop+knight", "0,0", "300,7")["moves"])
print(ask("place", "general", "vs", "general")["count"])
print(ask("flip", "3 2 1 6 5 4 9 8 7 0")["length"])
