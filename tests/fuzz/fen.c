/* A FEN or SFEN, as an army and as walls. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *position = fuzz_text(data, size);
    FUZZ_QUESTION("cover", "--position", position);
    FUZZ_QUESTION("path", "knight", "0,0", "--position", position);
    free(position);
    return 0;
}
