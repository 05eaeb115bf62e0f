/* A stack of pancakes. */
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *stack = fuzz_text(data, size);
    FUZZ_QUESTION("flip", "--", stack);
    FUZZ_QUESTION("flip", "--burnt", "--quick", "--", stack);
    free(stack);
    return 0;
}
