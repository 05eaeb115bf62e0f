/* The field on bitboards. Each man put down makes a new frame from the last, so taking him back
 * costs nothing, and the last man is tried on many cells at once, a vector lane each. */
#include "cover/tables.h"

#include <string.h>

enum { LANES = 4, BLOCK = QI_COVER_SCORE_PADDING, VECTORS = BLOCK / LANES, POLL_INTERVAL = 256 };
enum { COUNT_DIGITS = 5 };

typedef uint64_t lanes __attribute__((vector_size(LANES * 8), aligned(8), may_alias));

typedef struct {
    uint64_t word[QI_COVER_MOST_WORDS];
} squares;

typedef struct {
    squares sure;
    qi_cover_beam *beams;
    size_t beam_count;
} frame;

typedef struct {
    qi_cover_field field;
    const qi_cover_tables *tables;
    qi_run *run;
    frame *frames; /* by the number of men */
} bits;

QI_COVER_INLINE int32_t size_of(size_t words, const squares *set)
{
    int32_t size = 0;
    for (size_t w = 0; w < words; w++)
        size += __builtin_popcountll(set->word[w]);
    return size;
}

QI_COVER_INLINE void block(size_t words, size_t stride, const qi_cover_beam *from,
                           qi_cover_beam *to, uint32_t cell)
{
    to->keep = from->keep;
    to->arm = from->arm;
    for (size_t w = 0; w < words; w++) {
        uint64_t keep = from->keep[w * stride + cell];
        uint64_t armed = from->arm ? from->open[w] & from->arm[w * stride + cell] : 0;
        to->hit[w] = (from->hit[w] & keep) | armed;
        to->open[w] = from->open[w] & keep;
    }
}

QI_COVER_INLINE void put(size_t words, qi_cover_field *field, qi_cover_man man)
{
    const bits *self = (bits *)field;
    size_t stride = self->tables->stride;
    const qi_cover_kind_tables *kind = &self->tables->kinds[man.kind];
    const frame *before = &self->frames[field->count];
    frame *after = &self->frames[field->count + 1];
    for (size_t w = 0; w < words; w++)
        after->sure.word[w] = before->sure.word[w] | kind->sure[w * stride + man.cell];
    for (size_t i = 0; i < before->beam_count; i++)
        block(words, stride, &before->beams[i], &after->beams[i], man.cell);
    after->beam_count = before->beam_count + kind->layer_count;
    for (size_t i = 0; i < kind->layer_count; i++) {
        qi_cover_beam beam = kind->layers[i].beams[man.cell];
        for (size_t m = 0; m < field->count; m++)
            block(words, stride, &beam, &beam, field->men[m].cell);
        after->beams[before->beam_count + i] = beam;
    }
    field->men[field->count++] = man;
}

static void take(qi_cover_field *field)
{
    field->count--;
}

/* What scores now; with `open`, also what a screen could add. */
QI_COVER_INLINE squares gather(size_t words, const frame *now, bool open)
{
    squares set = now->sure;
    for (size_t i = 0; i < now->beam_count; i++)
        for (size_t w = 0; w < words; w++)
            set.word[w] |= now->beams[i].hit[w] | (open ? now->beams[i].open[w] : 0);
    return set;
}

QI_COVER_INLINE int32_t score(size_t words, qi_cover_field *field)
{
    squares set = gather(words, &((bits *)field)->frames[field->count], false);
    return size_of(words, &set);
}

QI_COVER_INLINE const lanes *lanes_at(const uint64_t *row, size_t at)
{
    return (const lanes *)(row + at);
}

/* Adds what the newcomer attacks along one layer, from each cell of the block at `at`. */
QI_COVER_INLINE void add_layer(const qi_cover_field *field, const qi_cover_layer *layer,
                               size_t row_words, size_t at, lanes *scoring)
{
    lanes hit[VECTORS];
    lanes open[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) {
        hit[v] = lanes_at(layer->hit, at)[v];
        open[v] = lanes_at(layer->open, at)[v];
    }
    for (size_t m = 0; m < field->count; m++) {
        size_t row = field->men[m].cell * row_words + at;
        for (size_t v = 0; v < VECTORS; v++) {
            hit[v] &= lanes_at(layer->keep_by_blocker, row)[v];
            if (layer->arm_by_blocker) {
                hit[v] |= open[v] & lanes_at(layer->arm_by_blocker, row)[v];
                open[v] &= lanes_at(layer->keep_by_blocker, row)[v];
            }
        }
    }
    for (size_t v = 0; v < VECTORS; v++)
        scoring[v] |= hit[v];
}

/* Adds word `w` of what the beams attack with a blocker on each cell of the block at `at`. */
QI_COVER_INLINE void add_beams(const frame *now, size_t w, size_t at, lanes *scoring)
{
    for (size_t i = 0; i < now->beam_count; i++) {
        const qi_cover_beam *beam = &now->beams[i];
        for (size_t v = 0; v < VECTORS; v++)
            scoring[v] |= beam->hit[w] & lanes_at(beam->keep, at)[v];
        for (size_t v = 0; beam->arm && v < VECTORS; v++)
            scoring[v] |= beam->open[w] & lanes_at(beam->arm, at)[v];
    }
}

QI_COVER_INLINE void scores(size_t words, qi_cover_field *field, uint32_t k, uint32_t from,
                            uint32_t to, int32_t *restrict out)
{
    const bits *self = (bits *)field;
    size_t stride = self->tables->stride;
    const qi_cover_kind_tables *kind = &self->tables->kinds[k];
    const frame *now = &self->frames[field->count];
    for (size_t cell = from; cell < to; cell += BLOCK) {
        union {
            lanes vectors[VECTORS];
            uint64_t cells[BLOCK];
        } sets[QI_COVER_MOST_WORDS];
        for (size_t w = 0; w < words; w++) {
            size_t at = w * stride + cell;
            lanes scoring[VECTORS];
            for (size_t v = 0; v < VECTORS; v++)
                scoring[v] = now->sure.word[w] | lanes_at(kind->sure, at)[v];
            add_beams(now, w, at, scoring);
            for (size_t i = 0; i < kind->layer_count; i++)
                add_layer(field, &kind->layers[i], words * stride, at, scoring);
            for (size_t v = 0; v < VECTORS; v++)
                sets[w].vectors[v] = scoring[v];
        }
        for (size_t i = 0; i < BLOCK; i++) {
            int32_t size = 0;
            for (size_t w = 0; w < words; w++)
                size += __builtin_popcountll(sets[w].cells[i]);
            out[cell + i] = size;
        }
    }
}

/* Sets each gain to `base` plus the squares of the cell's set in `row` that are not in `known`. */
QI_COVER_INLINE void set_gains(size_t words, size_t stride, const uint64_t *row, squares known,
                               int32_t base, qi_cover_options list)
{
    for (size_t i = 0; i < list.count; i++) {
        int32_t gain = base;
        for (size_t w = 0; w < words; w++)
            gain += __builtin_popcountll(row[w * stride + list.options[i].cell] & ~known.word[w]);
        list.options[i].gain = gain;
    }
}

QI_COVER_INLINE int32_t ceiling(size_t words, qi_cover_field *field, qi_cover_options *lists)
{
    const bits *self = (bits *)field;
    squares possible = gather(words, &self->frames[field->count], true);
    for (size_t k = 0; k < field->scene->free_kinds; k++)
        set_gains(words, self->tables->stride, self->tables->kinds[k].reach, possible, 0, lists[k]);
    return size_of(words, &possible);
}

/* What a man on `cell` would hide from some beam. */
QI_COVER_INLINE squares hidden_by(size_t words, size_t stride, const frame *now, uint32_t cell)
{
    squares hidden = {{0}};
    for (size_t i = 0; i < now->beam_count; i++)
        for (size_t w = 0; w < words; w++)
            hidden.word[w] |= now->beams[i].hit[w] & ~now->beams[i].keep[w * stride + cell];
    for (size_t w = 0; w < words; w++)
        hidden.word[w] &= ~now->sure.word[w];
    return hidden;
}

/* A square that scores now can be lost only to a man who hides it. So those that no option hides
 * are sure, and no man takes more than the most that one of his options hides. */
QI_COVER_INLINE int32_t floor_of(size_t words, qi_cover_field *field, qi_cover_options *lists)
{
    const bits *self = (bits *)field;
    size_t stride = self->tables->stride;
    const frame *now = &self->frames[field->count];
    squares sure = gather(words, now, false);
    int32_t least = size_of(words, &sure);
    for (size_t k = 0; k < field->scene->free_kinds && now->beam_count > 0; k++) {
        int32_t most_hidden = 0;
        for (size_t i = 0; i < lists[k].count; i++) {
            squares hidden = hidden_by(words, stride, now, lists[k].options[i].cell);
            int32_t size = size_of(words, &hidden);
            most_hidden = size > most_hidden ? size : most_hidden;
            for (size_t w = 0; w < words; w++)
                sure.word[w] &= ~hidden.word[w];
        }
        least -= most_hidden * (int32_t)lists[k].left;
    }
    int32_t base = size_of(words, &sure);
    for (size_t k = 0; k < field->scene->free_kinds; k++)
        set_gains(words, stride, self->tables->kinds[k].sure, sure, base, lists[k]);
    return least > base ? least : base;
}

/* Counts the options that reach each square of word `w`, a bit of the count to a word, and narrows
 * `*wanted` to those with the fewest. Returns UINT32_MAX if all are too many to count. */
QI_COVER_INLINE uint32_t fewest_reaching(const bits *self, const qi_cover_options *lists, size_t w,
                                         uint64_t *wanted)
{
    uint64_t digits[COUNT_DIGITS] = {0};
    uint64_t overflow = 0;
    for (size_t k = 0; k < self->field.scene->free_kinds; k++) {
        const uint64_t *reach = self->tables->kinds[k].reach + w * self->tables->stride;
        for (size_t i = 0; i < lists[k].count; i++) {
            uint64_t carry = reach[lists[k].options[i].cell];
            for (size_t d = 0; d < COUNT_DIGITS; d++) {
                digits[d] ^= carry;
                carry &= ~digits[d];
            }
            overflow |= carry;
        }
    }
    if (!(*wanted &= ~overflow))
        return UINT32_MAX;
    uint32_t fewest = 0;
    for (size_t d = COUNT_DIGITS; d-- > 0;) {
        if (*wanted & ~digits[d])
            *wanted &= ~digits[d];
        else
            fewest |= 1U << d;
    }
    return fewest;
}

QI_COVER_INLINE bool lead_to_scarcest(size_t words, qi_cover_field *field, qi_cover_options *lists,
                                      uint32_t most)
{
    const bits *self = (bits *)field;
    squares possible = gather(words, &self->frames[field->count], true);
    size_t row = 0;
    uint64_t bit = 0;
    for (size_t w = 0; w < words; w++) {
        uint64_t wanted = self->tables->countable[w] & ~possible.word[w];
        uint32_t fewest = wanted ? fewest_reaching(self, lists, w, &wanted) : UINT32_MAX;
        if (fewest <= most) {
            most = fewest;
            row = w * self->tables->stride;
            bit = wanted & -wanted;
        }
    }
    for (size_t k = 0; bit && k < field->scene->free_kinds; k++) {
        qi_cover_options *list = &lists[k];
        list->heads = 0;
        for (size_t i = 0; i < list->count; i++) {
            qi_cover_option option = list->options[i];
            if (self->tables->kinds[k].reach[row + option.cell] & bit) {
                list->options[i] = list->options[list->heads];
                list->options[list->heads++] = option;
            }
        }
    }
    return bit != 0;
}

/* One copy of the operations for each number of words and each instruction set. */
#define DEFINE_OPERATIONS(name, target, words)                                                     \
    target static void put_##name(qi_cover_field *field, qi_cover_man man)                         \
    {                                                                                              \
        put(words, field, man);                                                                    \
    }                                                                                              \
    target static int32_t score_##name(qi_cover_field *field)                                      \
    {                                                                                              \
        return score(words, field);                                                                \
    }                                                                                              \
    target static void scores_##name(qi_cover_field *field, uint32_t kind, uint32_t from,          \
                                     uint32_t to, int32_t *out)                                    \
    {                                                                                              \
        scores(words, field, kind, from, to, out);                                                 \
    }                                                                                              \
    target static int32_t ceiling_##name(qi_cover_field *field, qi_cover_options *lists)           \
    {                                                                                              \
        return ceiling(words, field, lists);                                                       \
    }                                                                                              \
    target static int32_t floor_##name(qi_cover_field *field, qi_cover_options *lists)             \
    {                                                                                              \
        return floor_of(words, field, lists);                                                      \
    }                                                                                              \
    target static bool lead_##name(qi_cover_field *field, qi_cover_options *lists, uint32_t most)  \
    {                                                                                              \
        return lead_to_scarcest(words, field, lists, most);                                        \
    }                                                                                              \
    static const qi_cover_field name = {.poll_interval = POLL_INTERVAL,                            \
                                        .put = put_##name,                                         \
                                        .take = take,                                              \
                                        .score = score_##name,                                     \
                                        .scores = scores_##name,                                   \
                                        .ceiling = ceiling_##name,                                 \
                                        .floor = floor_##name,                                     \
                                        .lead_to_scarcest = lead_##name}

DEFINE_OPERATIONS(portable, , ((bits *)field)->tables->words);
#if QI_X86
DEFINE_OPERATIONS(avx2_1, QI_TARGET_AVX2, 1);
DEFINE_OPERATIONS(avx2_2, QI_TARGET_AVX2, 2);
DEFINE_OPERATIONS(avx2_3, QI_TARGET_AVX2, 3);
DEFINE_OPERATIONS(avx2_4, QI_TARGET_AVX2, 4);
#endif

static void free_bits(qi_cover_field *field)
{
    bits *self = (bits *)field;
    qi_free(self->run, self->frames[0].beams);
    qi_free(self->run, self->frames);
    qi_free(self->run, field->men);
    qi_free(self->run, self);
}

static qi_cover_field choose_operations(const qi_cover_fields *fields)
{
#if QI_X86
    const qi_cover_field *by_words[] = {&avx2_1, &avx2_2, &avx2_3, &avx2_4};
    if (fields->run->simd >= QI_SIMD_AVX2)
        return *by_words[fields->tables->words - 1];
#endif
    (void)fields;
    return portable;
}

qi_cover_field *qi_cover_bits_new(const qi_cover_fields *fields)
{
    const qi_cover_tables *tables = fields->tables;
    size_t depths = fields->scene->men + 1;
    bits *self = qi_alloc(fields->run, 1, sizeof *self);
    frame *frames = qi_alloc(fields->run, depths, sizeof *frames);
    qi_cover_beam *beams = qi_alloc(fields->run, depths * tables->most_beams + 1, sizeof *beams);
    qi_cover_man *men = qi_alloc(fields->run, depths, sizeof *men);
    if (!self || !frames || !beams || !men)
        return NULL;
    *self = (bits){choose_operations(fields), tables, fields->run, frames};
    self->field.free = free_bits;
    self->field.scene = fields->scene;
    self->field.men = men;
    for (size_t depth = 0; depth < depths; depth++)
        frames[depth].beams = beams + depth * tables->most_beams;
    memcpy(frames[0].sure.word, tables->fixed_sure, sizeof tables->fixed_sure);
    memcpy(beams, tables->fixed_beams, tables->fixed_beam_count * sizeof *beams);
    frames[0].beam_count = tables->fixed_beam_count;
    return &self->field;
}
