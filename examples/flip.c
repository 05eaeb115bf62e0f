/* The fewest flips that sort a stack of pancakes, given as an array. */
#include <quti/quti.h>
#include <stdio.h>

int main(void)
{
    enum { N = 10 };
    const int32_t stack[N] = {3, 2, 1, 6, 5, 4, 9, 8, 7, 0};
    uint32_t flips[QUTI_FLIP_ROOM(N)];
    size_t length = 0;
    quti_error error;
    if (quti_flip_sort(stack, N, 0, NULL, flips, &length, NULL, &error) != QUTI_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%zu flips:", length);
    for (size_t i = 0; i < length; i++)
        printf(" %u", (unsigned)flips[i]);
    putchar('\n');
    return 0;
}
