/* The legal positions of the two xiangqi generals, with one byte of variables: a counter of 81
 * values (编程之美 1.2). Its four digits in base 3 are Red's rank and file, then Black's. */
#include <stdint.h>
#include <stdio.h>

int main(void)
{
    for (uint8_t both = 0; both < 81; both++)
        if (both / 9 % 3 != both % 3)
            printf("general@%d,%d vs general@%d,%d\n", 3 + both / 9 % 3, both / 27, 3 + both % 3,
                   7 + both / 3 % 3);
    return 0;
}
