/* The first field of a FEN or SFEN: ranks from the top, with numbers for empty squares. */
#include "board/square.h"

#include "text/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { MAX_SIDE = 1000 };
static const char white[] = " \t\r\n";

/* Reads one rank and steps to the '/' behind it. */
static quti_status read_rank(const char **text, int64_t row, int64_t *files, qi_fen_fn visit,
                             void *context, quti_error *error)
{
    const char *at = *text;
    for (*files = 0; *at && !strchr("/ \t\r\n", *at) && *files <= MAX_SIDE;) {
        if (qi_is_digit(*at) && *at != '0') {
            int64_t empty = 0;
            for (; qi_is_digit(*at) && empty <= MAX_SIDE; at++)
                empty = empty * 10 + (*at - '0');
            *files += empty;
            continue;
        }
        bool promoted = *at == '+';
        unsigned char piece = (unsigned char)at[promoted];
        if (piece >= 0x80 || !isalpha(piece))
            return QI_INVALID(error,
                              "in row %" PRId64 " of the position, '%.12s' starts with no "
                              "piece or number",
                              row + 1, at);
        const char letter[] = {'+', (char)toupper(piece), '\0'};
        if (visit)
            QI_TRY(visit(context, letter + !promoted, islower(piece) != 0, *files, row));
        at += 1 + promoted;
        ++*files;
    }
    *text = at;
    if (*files > MAX_SIDE || row >= MAX_SIDE)
        return QI_INVALID(error, "the position is past the limit of %d squares a side", MAX_SIDE);
    return *files ? QUTI_OK
                  : QI_INVALID(error, "row %" PRId64 " of the position is empty", row + 1);
}

/* Engines write "position sfen ..." and "position fen ...". */
static const char *skip_keywords(const char *text)
{
    static const char *const keywords[] = {"position ", "sfen ", "fen "};
    for (size_t i = 0; i < QI_COUNT(keywords); i++) {
        text += strspn(text, white);
        if (strncasecmp(text, keywords[i], strlen(keywords[i])) == 0)
            text += strlen(keywords[i]);
    }
    return text + strspn(text, white);
}

quti_status qi_fen_parse(const char *text, qi_fen *fen, quti_error *error)
{
    text = skip_keywords(text);
    *fen = (qi_fen){.text = text};
    for (;; text++) {
        int64_t files = 0;
        QI_TRY(read_rank(&text, fen->ranks, &files, NULL, NULL, error));
        if (fen->ranks++ && files != fen->files)
            return QI_INVALID(error,
                              "row %" PRId64 " of the position has %" PRId64
                              " squares, but the first has %" PRId64,
                              fen->ranks, files, fen->files);
        fen->files = files;
        if (*text != '/')
            break;
    }
    fen->length = (size_t)(text - fen->text);
    /* The later fields play no part, but a stray space or a list of moves must not pass for them.
     */
    text += strspn(text, white);
    if (*text && (strcspn(text, white) != 1 || !strchr("wbrWBR", *text)))
        return QI_INVALID(error,
                          "in the position, '%.20s' stands where the side to move (w or b) "
                          "belongs",
                          text);
    if (strstr(text, " moves "))
        return QI_INVALID(error, "the position lists 'moves', which quti does not play; give the "
                                 "position after them");
    return QUTI_OK;
}

quti_status qi_fen_visit(const qi_fen *fen, qi_fen_fn visit, void *context)
{
    const char *text = fen->text;
    for (int64_t row = 0; row < fen->ranks; row++, text++) {
        int64_t files = 0;
        QI_TRY(read_rank(&text, row, &files, visit, context, NULL));
    }
    return QUTI_OK;
}
