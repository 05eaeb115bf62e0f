/* How many stacks of n need each number of flips. */
#ifndef QI_FLIP_TABLE_H
#define QI_FLIP_TABLE_H

#include "flip/flip.h"

quti_status qi_flip_table(const qi_flip_problem *problem, qi_run *run, qi_flip_result *result);

#endif
