/* The plain method. It shares nothing with the fast ones but the board and the army. */
#include "cover/plain.h"

#include <string.h>

typedef struct {
    const qi_cover_problem *problem;
    qi_cover_result *result;
    qi_run *run;
    qi_cover_judge judge;
    bool visited;
} survey;

quti_status qi_cover_judge_init(qi_cover_judge *judge, const qi_army *army, qi_cover_count count,
                                qi_run *run)
{
    *judge = (qi_cover_judge){
        .army = army,
        .count = count,
        .targets = qi_alloc(run, qi_army_most_targets(army) + 1, sizeof *judge->targets),
        .covered = qi_alloc(run, army->area, 1),
        .friends = qi_alloc(run, army->area, 1),
    };
    return judge->targets && judge->covered && judge->friends ? QUTI_OK : qi_run_failure(run);
}

void qi_cover_judge_clear(qi_cover_judge *judge, qi_run *run)
{
    qi_free(run, judge->targets);
    qi_free(run, judge->covered);
    qi_free(run, judge->friends);
}

/* Marks the attacked squares in `covered`; returns whether the first side is at peace. */
static bool mark_attacks(qi_cover_judge *judge, const qi_placement *placement,
                         const uint8_t *occupied)
{
    const qi_board *board = &judge->army->board;
    bool peaceful = true;
    for (size_t m = 0; m < placement->count; m++) {
        qi_man man = placement->men[m];
        if (!judge->friends[man.square])
            continue;
        const qi_piece *piece = judge->army->groups[man.group].piece;
        uint32_t *targets = judge->targets;
        size_t count = qi_board_targets(board, piece, 0, QI_COVERS, occupied, man.square, targets);
        for (size_t i = 0; i < count; i++)
            judge->covered[targets[i]] = 1;
        if (qi_board_confines(board, piece))
            count = qi_board_targets(board, piece, 0, QI_ATTACKS, occupied, man.square, targets);
        for (size_t i = 0; i < count; i++)
            peaceful &= !judge->friends[targets[i]];
    }
    return peaceful;
}

qi_cover_verdict qi_cover_judge_placement(qi_cover_judge *judge, const qi_placement *placement,
                                          const uint8_t *occupied)
{
    const qi_army *army = judge->army;
    memset(judge->covered, 0, army->area);
    memset(judge->friends, 0, army->area);
    for (size_t m = 0; m < placement->count; m++)
        judge->friends[placement->men[m].square] = army->groups[placement->men[m].group].side == 0;

    qi_cover_verdict verdict = {.complete = true};
    verdict.peaceful = mark_attacks(judge, placement, occupied);
    uint32_t square = 0;
    for (int64_t y = 0; y < army->board.ranks; y++) {
        for (int64_t x = 0; x < army->board.files; x++, square++) {
            bool counts = !qi_board_is_wall(&army->board, x, y) &&
                          !(judge->count == QI_COUNT_EMPTY && occupied[square]);
            bool held = judge->count == QI_COUNT_DOMINATED && judge->friends[square];
            judge->covered[square] = counts && (judge->covered[square] || held);
            verdict.covered += judge->covered[square];
            verdict.complete &= judge->covered[square] == counts;
        }
    }
    return verdict;
}

static void keep_witness(qi_extreme *extreme, int64_t value, const qi_placement *placement)
{
    extreme->found = true;
    extreme->value = value;
    extreme->witness.count = placement->count;
    for (size_t m = 0; m < placement->count; m++)
        extreme->witness.men[m] = placement->men[m];
}

static void add_to_sums(const survey *s, uint32_t covered)
{
    qi_cover_result *result = s->result;
    mpz_add_ui(result->placements, result->placements, 1);
    mpz_add_ui(result->total, result->total, covered);
    if (result->histogram)
        mpz_add_ui(result->histogram[covered], result->histogram[covered], 1);
    for (uint32_t square = 0; result->heatmap && square < s->problem->army.area; square++)
        if (s->judge.covered[square])
            mpz_add_ui(result->heatmap[square], result->heatmap[square], 1);
}

static qi_walk visit(void *context, const qi_placement *placement, const uint8_t *occupied)
{
    survey *s = context;
    const qi_cover_problem *problem = s->problem;
    qi_extreme *extreme = &s->result->extreme;
    qi_cover_verdict verdict = qi_cover_judge_placement(&s->judge, placement, occupied);
    int64_t covered = verdict.covered;
    s->visited = true;

    if (problem->goal == QI_COVER_SUM) {
        add_to_sums(s, verdict.covered);
    } else if (problem->goal != QI_COVER_FEWEST) {
        if (!extreme->found ||
            (problem->goal == QI_COVER_MAX ? covered > extreme->value : covered < extreme->value))
            keep_witness(extreme, covered, placement);
    } else if (verdict.complete && (verdict.peaceful || !problem->peaceful)) {
        keep_witness(extreme, extreme->limit, placement);
        return QI_WALK_END;
    }
    return qi_run_should_stop(s->run) ? QI_WALK_END : QI_WALK_ON;
}

static quti_status allocate_result(const qi_cover_problem *problem, qi_run *run,
                                   qi_cover_result *result)
{
    size_t area = problem->army.area;
    if (problem->goal != QI_COVER_SUM) {
        result->extreme.witness.men = qi_alloc(run, area, sizeof(qi_man));
        return result->extreme.witness.men ? QUTI_OK : qi_run_failure(run);
    }
    if (problem->histogram) {
        result->histogram = qi_alloc_bigs(run, area + 1, 64);
        result->histogram_size = result->histogram ? area + 1 : 0;
    }
    if (problem->heatmap && !result->heatmap)
        result->heatmap = qi_alloc_bigs(run, area, 64);
    return qi_run_status(run);
}

static quti_status try_each_size(survey *s)
{
    const qi_army *army = &s->problem->army;
    qi_extreme *extreme = &s->result->extreme;
    s->visited = true; /* once a size has no placement, no larger one has */
    for (uint32_t size = 0; s->visited && !extreme->found; size++) {
        s->visited = false;
        qi_army closed;
        extreme->limit = size;
        QI_TRY(qi_army_close(army, size, s->run, &closed));
        QI_TRY(qi_army_walk(&closed, s->run, NULL, visit, s));
        QI_TRY(qi_run_status(s->run));
    }
    return QUTI_OK;
}

quti_status qi_cover_plain_solve(const qi_cover_problem *problem, qi_run *run,
                                 qi_cover_result *result)
{
    survey s = {.problem = problem, .result = result, .run = run};
    QI_TRY(allocate_result(problem, run, result));
    QI_TRY(qi_cover_judge_init(&s.judge, &problem->army, problem->count, run));
    if (problem->goal == QI_COVER_FEWEST)
        return try_each_size(&s);
    QI_TRY(qi_army_walk(&problem->army, run, NULL, visit, &s));
    QI_TRY(qi_run_status(run));
    result->placements_known = problem->goal == QI_COVER_SUM;
    return QUTI_OK;
}
