/* The positions of the two xiangqi generals, through a callback, and then their number. */
#include <quti/quti.h>
#include <stdio.h>

static int print_line(void *file, const char *text, size_t size)
{
    return fprintf(file, "%.*s\n", (int)size, text) < 0; /* anything but 0 stops the list */
}

int main(void)
{
    const char *words[] = {"place", "general", "vs", "general", "--list"};
    quti_settings *settings = NULL;
    if (quti_settings_new(&settings) != QUTI_OK)
        return 1;
    quti_settings_on_item(settings, QUTI_ITEM_TEXT, print_line, stdout);
    quti_question *question = NULL;
    quti_answer *answer = NULL;
    quti_error error;
    quti_status status = quti_question_parse(words, 5, &question, &error);
    if (status == QUTI_OK)
        status = quti_solve(question, settings, &answer, &error);
    char count[64];
    if (status != QUTI_OK)
        fprintf(stderr, "%s\n", error.message);
    else if (quti_answer_get(answer, "count", count, sizeof count))
        printf("%s positions\n", count);
    quti_answer_free(answer);
    quti_question_free(question);
    quti_settings_free(settings);
    return status != QUTI_OK;
}
