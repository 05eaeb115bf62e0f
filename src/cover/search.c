/* Branch and bound over the cells left to each kind.
 *
 * A node bounds each option, drops those that cannot beat the best merit, and branches on the heads
 * of the lists: "a man stands on this cell, and none on the heads before it". The heads are either
 * the strongest options of one kind or, when every square must score, all that reach one square. */
#include "cover/extreme.h"
#include "cover/peace.h"

#include <string.h>

enum { SHARED_LEVELS = 2, FEW_OPTIONS = 12, RADIX = 256 };

struct qi_cover_searcher {
    const qi_cover_scene *scene;
    qi_run *run;
    qi_round *round;
    qi_cover_aim aim;
    qi_cover_field *field;
    qi_cover_options *lists; /* for each depth, one a kind */
    qi_cover_option *arena;  /* their options, as a stack */
    qi_cover_option *scratch;
    int32_t *scores;

    qi_cover_share share;
    uint64_t budget, nodes;
    bool stopped;
    qi_cover_record record;

    qi_cover_peace peace;
};

/* Highest gain first; stable. */
static void sort_options(qi_cover_options list, qi_cover_option *scratch)
{
    qi_cover_option *options = list.options;
    if (list.count <= FEW_OPTIONS) {
        for (size_t i = 1; i < list.count; i++) {
            qi_cover_option option = options[i];
            size_t at = i;
            for (; at > 0 && options[at - 1].gain < option.gain; at--)
                options[at] = options[at - 1];
            options[at] = option;
        }
        return;
    }
    int32_t top = 0;
    for (size_t i = 0; i < list.count; i++)
        top = options[i].gain > top ? options[i].gain : top;
    for (int shift = 0; top >> shift > 0; shift += 8) {
        uint32_t starts[RADIX + 1];
        int32_t digits = top >> shift < RADIX ? (top >> shift) + 1 : RADIX;
        memset(starts, 0, (size_t)(digits + 1) * sizeof *starts);
        for (size_t i = 0; i < list.count; i++)
            starts[((top - options[i].gain) >> shift & (RADIX - 1)) + 1]++;
        for (int32_t digit = 1; digit < digits; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < list.count; i++)
            scratch[starts[(top - options[i].gain) >> shift & (RADIX - 1)]++] = options[i];
        memcpy(options, scratch, list.count * sizeof *options);
    }
}

/* The most that the list's men can gain together. Sets `*last` to the least gain among them, and
 * sorts the list if they are several. */
static int64_t top_gains(qi_cover_options list, qi_cover_option *scratch, int32_t *last)
{
    int64_t sum = 0;
    *last = 0;
    if (list.left == 1) {
        for (size_t i = 0; i < list.count; i++)
            *last = list.options[i].gain > *last ? list.options[i].gain : *last;
        return *last;
    }
    sort_options(list, scratch);
    for (size_t i = 0; i < list.left; i++)
        sum += *last = list.options[i].gain;
    return sum;
}

static void keep_gains_within(qi_cover_options *list, int64_t least, int64_t most)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        qi_cover_option option = list->options[i];
        list->options[kept] = option;
        kept += option.gain >= least && option.gain <= most;
    }
    list->count = kept;
}

/* The heads of a sorted list whose man, with the best of those after him, loses at most `slack`
 * against the best of all. */
static uint32_t count_heads(qi_cover_options list, int64_t slack)
{
    uint32_t heads = 1;
    for (; heads + list.left <= list.count; heads++) {
        slack -= list.options[heads - 1].gain - list.options[heads + list.left - 1].gain;
        if (slack < 0)
            break;
    }
    return heads;
}

/* Sets the heads for a maximum; returns false if no placement here can beat `merit`. */
static bool plan_maximum(qi_cover_searcher *s, qi_cover_options *lists, int64_t merit)
{
    const qi_cover_scene *scene = s->scene;
    int64_t slack = s->field->ceiling(s->field, lists) - merit;
    for (size_t k = 0; k < scene->free_kinds; k++)
        slack += top_gains(lists[k], s->scratch, &s->scores[k]);
    if (slack < 0 || merit > scene->countable)
        return false;

    /* Long-range men first, since the bound is loosest for them, unless they have many choices. */
    qi_cover_options *chosen = NULL;
    uint32_t heads = 0;
    double best = 0;
    for (size_t k = 0; k < scene->free_kinds; k++) {
        qi_cover_options *list = &lists[k];
        if (list->left == 0)
            continue;
        keep_gains_within(list, s->scores[k] - slack, INT32_MAX);
        uint32_t own = list->left == 1 ? list->count : count_heads(*list, slack);
        double strength = s->scores[k] + 1.0;
        strength = strength * strength * strength / own;
        if (!chosen || strength > best) {
            chosen = list;
            heads = own;
            best = strength;
        }
    }
    assert(chosen);
    if (merit == scene->countable && s->field->lead_to_scarcest &&
        s->field->lead_to_scarcest(s->field, lists, heads))
        return true;
    if (chosen->left == 1)
        sort_options(*chosen, s->scratch);
    chosen->heads = heads;
    return true;
}

/* The same for a minimum. The men who add most come first, as they are soonest refuted. */
static bool plan_minimum(qi_cover_searcher *s, qi_cover_options *lists, int64_t merit)
{
    const qi_cover_scene *scene = s->scene;
    int64_t most = scene->countable - merit;
    if (s->field->floor(s->field, lists) > most || most < scene->offset)
        return false;
    qi_cover_options *chosen = NULL;
    double best = 0;
    for (size_t k = 0; k < scene->free_kinds; k++) {
        qi_cover_options *list = &lists[k];
        if (list->left == 0)
            continue;
        keep_gains_within(list, 0, most);
        if (list->count < list->left)
            return false;
        double strength = (double)(scene->kinds[k].line_count + 1) / (list->count - list->left + 1);
        if (!chosen || strength > best) {
            chosen = list;
            best = strength;
        }
    }
    assert(chosen);
    sort_options(*chosen, s->scratch);
    chosen->heads = chosen->count - chosen->left + 1;
    return true;
}

static int64_t merit_to_beat(const qi_cover_searcher *s)
{
    return atomic_load_explicit(&s->round->best, memory_order_relaxed);
}

/* Every man is on the field. */
static void judge_leaf(qi_cover_searcher *s)
{
    int64_t merit = qi_cover_merit(s->scene, s->aim.maximum, s->field->score(s->field));
    if (merit <= merit_to_beat(s) ||
        (s->aim.peaceful && !qi_cover_is_peaceful(&s->peace, s->field)))
        return;
    s->record.merit = merit;
    memcpy(s->record.men, s->field->men, s->scene->men * sizeof *s->record.men);
    qi_round_raise(s->round, merit);
}

static void try_last_man(qi_cover_searcher *s, const qi_cover_options *lists)
{
    qi_cover_field *field = s->field;
    uint32_t kind = 0;
    while (lists[kind].left == 0)
        kind++;
    qi_cover_options list = lists[kind];
    bool scored = list.count > s->scene->cells / 16;
    if (scored)
        field->scores(field, kind, 0, s->scene->cells, s->scores);
    for (size_t i = 0; i < list.count; i++) {
        uint32_t cell = list.options[i].cell;
        if (scored && qi_cover_merit(s->scene, s->aim.maximum, s->scores[cell]) <= merit_to_beat(s))
            continue;
        if (field->poll_interval == 1 && qi_run_should_stop(s->run))
            return;
        field->put(field, (qi_cover_man){kind, cell});
        judge_leaf(s);
        field->take(field);
    }
}

/* Copies the lists for the child in which `man` stands. Returns false if some kind cannot fit. */
static bool pass_on(const qi_cover_searcher *s, const qi_cover_options *lists,
                    qi_cover_options *child, qi_cover_option **top, qi_cover_man man)
{
    for (size_t k = 0; k < s->scene->free_kinds; k++) {
        qi_cover_options list = {.options = *top, .left = lists[k].left - (k == man.kind)};
        for (size_t i = 0; i < lists[k].count && list.left > 0; i++) {
            list.options[list.count] = lists[k].options[i];
            list.count += lists[k].options[i].cell != man.cell;
        }
        if (list.count < list.left)
            return false;
        child[k] = list;
        *top += list.count;
    }
    return true;
}

/* Once every placement with a man on `cell` has been seen, so has each with one on an image of it.
 * Returns the symmetries that keep the cell. */
static unsigned drop_images(const qi_cover_scene *scene, qi_cover_options *list, uint32_t cell,
                            unsigned symmetries)
{
    unsigned keeping = 1;
    uint32_t first = cell - scene->place_in_orbit[cell];
    unsigned images = 0;
    for (unsigned symmetry = 1; symmetry < QI_SYMMETRIES; symmetry++) {
        if (!(symmetries >> symmetry & 1))
            continue;
        uint32_t image = qi_cover_image(scene, symmetry, cell);
        keeping |= (unsigned)(image == cell) << symmetry;
        images |= 1U << (image - first);
    }
    if (!list)
        return keeping;
    uint32_t kept = 0;
    uint32_t heads = list->heads;
    for (size_t i = 0; i < list->count; i++) {
        uint32_t place = list->options[i].cell - first;
        if (place < QI_SYMMETRIES && images >> place & 1)
            list->heads -= i < heads;
        else
            list->options[kept++] = list->options[i];
    }
    list->count = kept;
    return keeping;
}

static bool should_stop(qi_cover_searcher *s, uint64_t work)
{
    s->stopped |= s->budget < work || merit_to_beat(s) >= s->round->goal ||
                  ((++s->nodes & (s->field->poll_interval - 1)) == 0 && qi_run_should_stop(s->run));
    s->budget -= s->stopped ? 0 : work;
    return s->stopped;
}

static void visit(qi_cover_searcher *s, qi_cover_option *top, unsigned symmetries);

static void branch(qi_cover_searcher *s, qi_cover_options *lists, qi_cover_option *top,
                   unsigned symmetries)
{
    const qi_cover_scene *scene = s->scene;
    size_t depth = s->field->count;
    uint32_t number = 0;
    for (uint32_t k = 0; k < scene->free_kinds; k++) {
        qi_cover_options *list = &lists[k];
        while (list->heads > 0 && !s->stopped) {
            qi_cover_man man = {k, list->options++->cell};
            list->count--;
            list->heads--;
            qi_cover_option *child_top = top;
            bool ours = depth >= SHARED_LEVELS ||
                        number++ % s->share.modulus[depth] == s->share.remainder[depth];
            if (ours && pass_on(s, lists, lists + scene->free_kinds, &child_top, man)) {
                s->field->put(s->field, man);
                visit(s, child_top,
                      symmetries == 1 ? 1 : drop_images(scene, NULL, man.cell, symmetries));
                s->field->take(s->field);
            }
            if (symmetries != 1)
                drop_images(scene, list, man.cell, symmetries);
        }
    }
}

/* `top` is the end of this depth's options, and `symmetries` keep its men and its lists. */
static void visit(qi_cover_searcher *s, qi_cover_option *top, unsigned symmetries)
{
    size_t depth = s->field->count;
    qi_cover_options *lists = s->lists + depth * s->scene->free_kinds;
    if (should_stop(s, (uint64_t)(top - lists[0].options) + FEW_OPTIONS))
        return;
    if (depth + 1 == s->scene->men) {
        try_last_man(s, lists);
        return;
    }
    int64_t merit = depth < SHARED_LEVELS ? s->share.merit : merit_to_beat(s);
    if (s->aim.maximum ? plan_maximum(s, lists, merit) : plan_minimum(s, lists, merit))
        branch(s, lists, top, symmetries);
}

/* Lists every cell of every kind; returns the end of the options. */
static qi_cover_option *list_all(const qi_cover_scene *scene, qi_cover_options *lists,
                                 qi_cover_option *top)
{
    for (size_t k = 0; k < scene->free_kinds; k++) {
        qi_cover_options list = {.options = top, .left = scene->kinds[k].count};
        for (uint32_t cell = 0; cell < scene->cells && list.left > 0; cell++)
            if (qi_cover_stands(scene, k, cell))
                top[list.count++] = (qi_cover_option){cell, 0};
        lists[k] = list;
        top += list.count;
    }
    return top;
}

static size_t count_options(const qi_cover_scene *scene)
{
    size_t count = 1;
    for (size_t k = 0; k < scene->free_kinds; k++)
        count += scene->kinds[k].room;
    return count;
}

bool qi_cover_search(qi_cover_searcher *searcher, qi_cover_share share, uint64_t budget,
                     qi_cover_record *record)
{
    const qi_cover_scene *scene = searcher->scene;
    searcher->share = share;
    searcher->budget = budget;
    searcher->stopped = false;
    searcher->record.merit = 0;
    if (scene->men == 0)
        judge_leaf(searcher);
    else
        visit(searcher, list_all(scene, searcher->lists, searcher->arena), scene->symmetries);
    qi_run_add_nodes(searcher->run, searcher->nodes);
    searcher->nodes = 0;
    *record = searcher->record;
    return !searcher->stopped && qi_run_status(searcher->run) == QUTI_OK;
}

int64_t qi_cover_root_bound(qi_cover_field *field, bool maximum, qi_run *run)
{
    const qi_cover_scene *scene = field->scene;
    qi_cover_options *lists = qi_alloc(run, scene->free_kinds + 1, sizeof *lists);
    qi_cover_option *options = qi_alloc(run, count_options(scene) + scene->cells, sizeof *options);
    if (!lists || !options)
        return 0;
    qi_cover_option *scratch = list_all(scene, lists, options);
    int64_t score = maximum ? field->ceiling(field, lists) : field->floor(field, lists);
    for (size_t k = 0; k < scene->free_kinds && !qi_run_should_stop(run); k++) {
        qi_cover_options list = lists[k];
        int32_t last = 0;
        if (maximum) {
            score += top_gains(list, scratch, &last);
        } else {
            sort_options(list, scratch);
            last = list.options[list.count - list.left].gain;
            score = last > score ? last : score;
        }
    }
    qi_free(run, lists);
    qi_free(run, options);
    score = score > scene->countable ? scene->countable : score;
    return qi_cover_merit(scene, maximum, score < scene->offset ? scene->offset : score);
}

qi_cover_searcher *qi_cover_searcher_new(const qi_cover_fields *fields, qi_cover_aim aim,
                                         qi_round *round)
{
    const qi_cover_scene *scene = fields->scene;
    qi_run *run = fields->run;
    qi_cover_searcher *s = qi_alloc(run, 1, sizeof *s);
    if (!s)
        return NULL;
    size_t depths = scene->men + 1;
    size_t numbers = scene->cells + QI_COVER_SCORE_PADDING + scene->free_kinds;
    *s = (qi_cover_searcher){
        .scene = scene,
        .run = run,
        .round = round,
        .aim = aim,
        .field = qi_cover_field_new(fields),
        .lists = qi_alloc(run, depths * scene->free_kinds + 1, sizeof *s->lists),
        .arena = qi_alloc(run, depths * count_options(scene), sizeof *s->arena),
        .scratch = qi_alloc(run, scene->area, sizeof *s->scratch),
        .scores = qi_alloc(run, numbers, sizeof *s->scores),
        .record.men = qi_alloc(run, depths, sizeof *s->record.men),
    };
    if (aim.peaceful)
        qi_cover_peace_init(&s->peace, scene, run);
    return qi_run_status(run) == QUTI_OK ? s : NULL;
}

void qi_cover_searcher_free(qi_cover_searcher *searcher)
{
    qi_run *run = searcher->run;
    searcher->field->free(searcher->field);
    qi_cover_peace_clear(&searcher->peace, run);
    void *arrays[] = {searcher->lists,  searcher->arena,      searcher->scratch,
                      searcher->scores, searcher->record.men, searcher};
    for (size_t i = 0; i < QI_COUNT(arrays); i++)
        qi_free(run, arrays[i]);
}
