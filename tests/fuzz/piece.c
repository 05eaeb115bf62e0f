/* A piece: a name, a Betza string or a leaper, or several joined. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *word = fuzz_text(data, size);
    FUZZ_QUESTION("piece", "--", word);
    FUZZ_QUESTION("piece", "--game", "shogi", "--", word);
    FUZZ_QUESTION("path", "--game", "xiangqi", "--diameter", "--", word);
    free(word);
    return 0;
}
