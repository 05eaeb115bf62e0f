/* Reading squares, board sizes and positions. All text is already folded. */
#ifndef QI_BOARD_SQUARE_H
#define QI_BOARD_SQUARE_H

#include "board/board.h"

/* The game's own board. */
qi_board qi_board_of_game(qi_game game);

/* Reads up to `most` squares (at most 2), each as two numbers or in the board's own spelling, with
 * any brackets and separators. Refuses one that is off the board. */
quti_status qi_squares_parse(const qi_board *board, const char *text, qi_point *squares,
                             size_t most, size_t *count, quti_error *error);

/* Reads exactly one. */
quti_status qi_square_parse(const qi_board *board, const char *text, qi_point *square,
                            quti_error *error);

/* Whether the text holds numbers and nothing else, so that no board is needed to read it. */
bool qi_squares_are_numeric(const char *text);

/* Refuses a square that is off the board or past the limit of coordinates. */
quti_status qi_square_check(const qi_board *board, qi_point square, quti_error *error);

/* Gets a piece of a position: `letter` is in capitals, and `row` counts from the top. */
typedef quti_status (*qi_fen_fn)(void *context, const char *letter, int side, int64_t x,
                                 int64_t row);

typedef struct {
    const char *text; /* the field with the pieces; it has no terminator */
    size_t length;
    int64_t files, ranks;
} qi_fen;

/* Finds the pieces in a whole FEN or SFEN, and checks that they make a board. */
quti_status qi_fen_parse(const char *text, qi_fen *fen, quti_error *error);

quti_status qi_fen_visit(const qi_fen *fen, qi_fen_fn visit, void *context);

#endif
