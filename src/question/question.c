/* Making a question from words. Each verb's own file does the rest. */
#include "question/question.h"

#include "text/fold.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const qi_verb_methods *qi_question_methods(const quti_question *question)
{
    static const qi_verb_methods *const methods[] = {&qi_cover_verb, &qi_path_verb, &qi_place_verb,
                                                     &qi_flip_verb, &qi_piece_verb};
    return methods[question->verb];
}

quti_question *qi_question_keep(const quti_question *question)
{
    question->self->references++;
    return question->self;
}

quti_question *qi_question_new(const quti_question *parent)
{
    quti_question *question = calloc(1, sizeof *question);
    if (!question)
        return NULL;
    qi_pool_init(&question->pool, SIZE_MAX);
    question->references = 1;
    question->self = question;
    if (parent) {
        question->parent = qi_question_keep(parent);
        question->verb = parent->verb;
        question->request = parent->request;
    }
    return question;
}

void quti_question_free(quti_question *question)
{
    while (question && --question->references == 0) {
        quti_question *parent = question->parent;
        qi_pool_clear(&question->pool);
        free(question);
        question = parent;
    }
}

static quti_status fold(char *copy, const char *word, quti_error *error)
{
    if (qi_fold(copy))
        return QUTI_OK;
    return QI_INVALID(error, "'%.60s' is not UTF-8; text in GBK or Shift JIS must be converted",
                      word);
}

quti_status qi_question_fold(quti_question *question, const char *text, char **folded,
                             quti_error *error)
{
    char *copy = qi_pool_copy(&question->pool, text, strlen(text));
    QI_TRY(copy ? fold(copy, text, error) : QI_NO_MEMORY(error));
    *folded = qi_trim(copy);
    return QUTI_OK;
}

static quti_status keep_value(quti_question *question, qi_option_id id, const char *value,
                              quti_error *error)
{
    qi_request *request = &question->request;
    if (id >= QI_FIRST_OUTPUT)
        return QI_INVALID(error, "%s is no part of a question, but of output or settings",
                          qi_option_at(id)->name);
    char *copy = NULL;
    if (id == QI_OPT_WALLS)
        copy = qi_pool_copy(&question->pool, value, strlen(value));
    else
        QI_TRY(qi_question_fold(question, value, &copy, error));
    if (!copy)
        return QI_NO_MEMORY(error);
    request->usage.value[id] = copy;
    if (id == QI_OPT_WALL)
        request->walls[request->wall_count++] = copy;
    return QUTI_OK;
}

static quti_status read_request(quti_question *question, qi_words words, quti_error *error)
{
    qi_request *request = &question->request;
    size_t size = 1;
    for (size_t i = 0; i < words.left; i++) {
        if (!words.words[i])
            return QI_INVALID(error, "word %zu of the question is NULL", i + 1);
        size += strlen(words.words[i]) + 1;
    }
    QI_TRY(qi_usage_parse(words, &request->usage, error));
    question->verb = request->usage.verb;
    if (question->verb >= QI_VERIFY)
        return QI_INVALID(error, "a question starts with cover, path, place, flip or piece");
    char *joined = qi_pool_alloc(&question->pool, size, 1);
    request->walls = qi_pool_alloc(&question->pool, words.left, sizeof *request->walls);
    if (!joined || !request->walls)
        return QI_NO_MEMORY(error);
    char *end = joined;
    for (bool seen_verb = false;;) {
        qi_option_id id = QI_ARGUMENT;
        const char *value = NULL;
        QI_TRY(qi_words_next(&words, &id, &value, error));
        if (!value)
            break;
        if (id != QI_ARGUMENT) {
            QI_TRY(keep_value(question, id, value, error));
        } else if (seen_verb) {
            *end++ = ' ';
            QI_TRY(fold(memcpy(end, value, strlen(value) + 1), value, error));
            end += strlen(end);
        }
        seen_verb |= id == QI_ARGUMENT;
    }
    request->arguments = qi_trim(joined);
    return QUTI_OK;
}

static quti_status parse_verb(quti_question *question, quti_error *error)
{
    QI_TRY(qi_question_say(question, qi_verb_name(question->verb), error));
    return qi_question_methods(question)->parse(question, error);
}

static quti_status finish(quti_question **question, quti_status status)
{
    if (status != QUTI_OK) {
        quti_question_free(*question);
        *question = NULL;
    }
    return status;
}

quti_status quti_question_parse(const char *const *words, size_t count, quti_question **question,
                                quti_error *error)
{
    if (!question)
        return QI_INVALID(error, "quti_question_parse needs a place for the question");
    *question = qi_question_new(NULL);
    if (!*question)
        return QI_NO_MEMORY(error);
    const qi_words all = {.words = words, .left = words ? count : 0};
    quti_status status = read_request(*question, all, error);
    return finish(question, status == QUTI_OK ? parse_verb(*question, error) : status);
}

quti_status quti_question_member(const quti_question *series, int64_t side,
                                 quti_question **question, quti_error *error)
{
    if (question)
        *question = NULL;
    if (!series || !question)
        return QI_INVALID(error, "quti_question_member needs a series and a place for its member");
    if (side < 1 || side < series->series[0] || side > series->series[1])
        return QI_INVALID(error, "the question has no --board A..B that includes %" PRId64, side);
    *question = qi_question_new(series);
    if (!*question)
        return QI_NO_MEMORY(error);
    (*question)->side = side;
    return finish(question, parse_verb(*question, error));
}

static void describe_series_end(qi_sink *sink, const void *subject, size_t index)
{
    qi_sink_wide(sink, NULL, (qi_u128)((const quti_question *)subject)->series[index]);
}

static void describe(qi_sink *sink, const void *subject)
{
    const quti_question *question = subject;
    qi_sink_text(sink, "verb", qi_verb_name(question->verb));
    if (question->series[0])
        qi_sink_list(sink, "series", 2, describe_series_end, question);
    qi_question_methods(question)->describe_question(sink, question);
    qi_sink_words(sink, "words", question);
}

size_t quti_question_get(const quti_question *question, const char *field, char *text, size_t size)
{
    return qi_sink_get(describe, question, field, text, size);
}
