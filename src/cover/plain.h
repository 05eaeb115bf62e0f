/* The plain method: every placement in turn, scored by qi_board_targets. It answers anything,
 * slowly, and the tests hold each fast method against it. */
#ifndef QI_COVER_PLAIN_H
#define QI_COVER_PLAIN_H

#include "cover/cover.h"

/* As qi_cover_solve. */
quti_status qi_cover_plain_solve(const qi_cover_problem *problem, qi_run *run,
                                 qi_cover_result *result);

/* Scratch memory for judging single placements. */
typedef struct {
    const qi_army *army;
    qi_cover_count count;
    uint32_t *targets;
    uint8_t *covered; /* by square, for the placement last judged */
    uint8_t *friends;
} qi_cover_judge;

typedef struct {
    uint32_t covered;
    bool complete; /* every square that could count does */
    bool peaceful; /* no man of the first side attacks another */
} qi_cover_verdict;

quti_status qi_cover_judge_init(qi_cover_judge *judge, const qi_army *army, qi_cover_count count,
                                qi_run *run);
void qi_cover_judge_clear(qi_cover_judge *judge, qi_run *run);

/* `occupied` is as for qi_army_walk. */
qi_cover_verdict qi_cover_judge_placement(qi_cover_judge *judge, const qi_placement *placement,
                                          const uint8_t *occupied);

#endif
