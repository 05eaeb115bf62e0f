/* The file of --walls. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FUZZ_QUESTION("place", "rook", "--walls", fuzz_file(data, size));
    return 0;
}
