#include "place/plain.h"

quti_status qi_place_solve(const qi_place_problem *problem, qi_run *run, qi_place_result *result)
{
    if (problem->army.open_group >= 0 && problem->goal != QI_PLACE_MOST) {
        result->histogram = qi_alloc_bigs(run, problem->army.area + 1, 64);
        if (!result->histogram)
            return qi_run_failure(run);
        result->histogram_size = problem->army.area + 1;
    }
    return qi_place_plain(problem, run, result);
}
