/* The squares that a shogi rook and bishop attack, summed over all their placements. */
#include <quti/quti.h>
#include <stdio.h>

int main(void)
{
    const char *words[] = {"cover", "rook", "bishop", "--game", "shogi"};
    quti_question *question = NULL;
    quti_answer *answer = NULL;
    quti_error error;
    quti_status status = quti_question_parse(words, 5, &question, &error);
    if (status == QUTI_OK)
        status = quti_solve(question, NULL, &answer, &error);
    if (status != QUTI_OK) {
        fprintf(stderr, "%s\n", error.message);
    } else if (quti_answer_is_exact(answer)) {
        char total[64];
        quti_answer_get(answer, "total", total, sizeof total);
        printf("%s squares\n", total);
    }
    quti_answer_free(answer);
    quti_question_free(question);
    return status != QUTI_OK;
}
