/* Finding the word that was probably meant. */
#ifndef QI_TEXT_NEAR_H
#define QI_TEXT_NEAR_H

#include <stddef.h>

/* Start with {.word = what was typed}, offer each candidate, then read `hint`. */
typedef struct {
    const char *word;
    size_t edits;
    char hint[64]; /* "; did you mean 'bishop'?", or empty if nothing was near */
} qi_near;

void qi_near_offer(qi_near *near, const char *candidate, size_t length);

#endif
