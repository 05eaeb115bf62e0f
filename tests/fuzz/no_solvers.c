/* Stands in for the solvers, which no fuzz target may reach. */
#include "question/question.h"

#include <stdlib.h>

/* NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

quti_status qi_cover_solve(const qi_cover_problem *problem, qi_run *run, qi_cover_result *result)
{
    abort();
}

quti_status qi_place_solve(const qi_place_problem *problem, qi_run *run, qi_place_result *result)
{
    abort();
}

quti_status qi_flip_solve(const qi_flip_problem *problem, qi_run *run, qi_flip_result *result)
{
    abort();
}

quti_status qi_path_solve(const qi_path_problem *problem, qi_path_solver *solver, qi_run *run,
                          qi_path_result *result)
{
    abort();
}

/* NOLINTEND(misc-unused-parameters) */
