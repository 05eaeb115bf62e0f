/* The fewest moves of a bishop+knight. The solver, once made, answers any number of pairs. */
#include <quti/quti.h>
#include <stdio.h>

int main(void)
{
    const char *words[] = {"path", "bishop+knight", "0,0", "0,0"};
    quti_question *question = NULL;
    quti_path_solver *solver = NULL;
    quti_error error;
    char moves[QUTI_MOVES_SIZE];
    quti_status status = quti_question_parse(words, 4, &question, &error);
    if (status == QUTI_OK)
        status = quti_path_solver_new(question, NULL, &solver, &error);
    if (status == QUTI_OK)
        status = quti_path_solver_moves(solver, 0, 0, 300, 7, moves, &error);
    if (status == QUTI_OK)
        printf("%s moves\n", moves);
    else
        fprintf(stderr, "%s\n", error.message);
    quti_path_solver_free(solver);
    quti_question_free(question);
    return status != QUTI_OK;
}
