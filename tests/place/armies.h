/* Armies for the tests of place, and the plain answers to hold others against. */
#ifndef TESTS_PLACE_ARMIES_H
#define TESTS_PLACE_ARMIES_H

#include "place/plain.h"
#include "support.h"

/* An army from words such as "2 rook * knight vs 1 king", where * counts the open group. */
qi_army test_army(qi_run *run, qi_board board, const char *words);

qi_board test_square_board(int64_t side);
qi_board test_game_board(qi_game game);

/* Any pieces, sides, colours, fixed men, walls and zones, small enough for the plain method. */
qi_army test_random_army(qi_run *run, test_random *random, bool open);

/* A king or general and a few more men on each side. */
qi_army test_random_kingdoms(qi_run *run, test_random *random);

/* Adds a fixed man of this piece on a random square, if it may stand there. */
void test_add_fixed_man(qi_run *run, test_random *random, qi_army *army, const qi_piece *piece,
                        int side);

/* An empty result in the run's memory, with a histogram if `sizes` is not 0. */
qi_place_result *test_new_result(qi_run *run, size_t sizes);

qi_place_result *test_solve(qi_run *run, const qi_place_problem *problem);
qi_place_result *test_solve_plainly(qi_run *run, const qi_place_problem *problem);

/* Frees the big numbers of a result. */
void test_clear_result(qi_place_result *result);

/* These print the army before they fail. */
void test_check(const qi_army *army, bool holds, const char *what);
void test_check_counts(const qi_army *army, const qi_place_result *got,
                       const qi_place_result *expected, const char *what);

/* Each group has its men, `size` of them if it is open, where they may stand, and all at peace. */
void test_check_placement(qi_run *run, const qi_army *army, const qi_placement *placement,
                          int64_t size);

#endif
