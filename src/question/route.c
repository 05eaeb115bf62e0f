/* Routes, as JSON and as text. */
#include "question/question.h"

enum { MOST_SPELLED = 10000 /* moves of a route that text gives square by square */ };

static void describe_step(qi_sink *sink, const void *subject, size_t index)
{
    const qi_step *step = &((const qi_leg *)subject)->steps[index];
    qi_sink_pair(sink, NULL, step->dx, step->dy);
}

static void describe_leg(qi_sink *sink, const void *subject)
{
    const qi_leg *leg = subject;
    qi_sink_list(sink, "steps", leg->step_count, describe_step, leg);
    qi_sink_wide(sink, "times", leg->times);
}

static void describe_leg_at(qi_sink *sink, const void *subject, size_t index)
{
    qi_sink_object(sink, NULL, describe_leg, &((const qi_route *)subject)->legs[index]);
}

void qi_sink_route(qi_sink *sink, const void *subject)
{
    const qi_route *route = subject;
    qi_sink_list(sink, "route", route->leg_count, describe_leg_at, route);
}

static void write_pair(quti_answer *answer, char before, qi_i128 x, qi_i128 y)
{
    char text[QI_PAIR_TEXT];
    qi_answer_append(answer, &before, before != '\0');
    qi_answer_append(answer, text, qi_pair_format(text, x, y));
}

static void write_squares(quti_answer *answer, const qi_leg *leg, qi_step *at)
{
    for (qi_u128 time = 0; time < leg->times; time++) {
        for (size_t i = 0; i < leg->step_count; i++) {
            at->dx += leg->steps[i].dx;
            at->dy += leg->steps[i].dy;
            write_pair(answer, ' ', at->dx, at->dy);
        }
    }
}

/* As " 500*(2,1 2,-1)". */
static void write_leg(quti_answer *answer, const qi_leg *leg)
{
    char times[QI_WIDE_TEXT + 2] = " ";
    size_t length = 1 + qi_u128_format(times + 1, leg->times);
    times[length++] = '*';
    qi_answer_append(answer, times, length);
    for (size_t i = 0; i < leg->step_count; i++)
        write_pair(answer, i ? ' ' : '(', leg->steps[i].dx, leg->steps[i].dy);
    qi_answer_append(answer, ")", 1);
}

static void write_text(quti_answer *answer, const qi_route *route)
{
    qi_point from = answer->question->as.path.from;
    qi_step at = {from.x, from.y};
    qi_u128 moves = 0;
    for (size_t i = 0; i < route->leg_count; i++)
        moves += route->legs[i].times * route->legs[i].step_count;
    write_pair(answer, '\0', at.dx, at.dy);
    for (size_t i = 0; i < route->leg_count; i++) {
        if (moves <= MOST_SPELLED)
            write_squares(answer, &route->legs[i], &at);
        else
            write_leg(answer, &route->legs[i]);
    }
}

quti_status qi_route_emit(void *context, const qi_route *route)
{
    quti_answer *answer = context;
    if (!answer->run.settings.item)
        return qi_run_status(&answer->run);
    if (answer->run.settings.item_format == QUTI_ITEM_TEXT)
        write_text(answer, route);
    else
        qi_sink_stream(qi_sink_route, route, qi_answer_append, answer);
    return qi_answer_send(answer);
}
