/* The legal positions of the two xiangqi generals, with one byte of variables: two 4-bit fields
 * (编程之美 1.2). Each holds a point of a palace, 0 to 8, numbered by ranks. */
#include <stdio.h>

/* C promises bit-fields only of int, but gcc and clang pack these into one byte. */
__extension__ typedef struct {
    unsigned char red : 4;
    unsigned char black : 4;
} generals;

_Static_assert(sizeof(generals) == 1, "the variables must take one byte");

int main(void)
{
    generals at;
    for (at.red = 0; at.red < 9; at.red++)
        for (at.black = 0; at.black < 9; at.black++)
            if (at.red % 3 != at.black % 3)
                printf("general@%d,%d vs general@%d,%d\n", 3 + at.red % 3, at.red / 3,
                       3 + at.black % 3, 7 + at.black / 3);
    return 0;
}
