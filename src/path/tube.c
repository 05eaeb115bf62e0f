/* The least waste near a cone's edges and near the origin, by A* search. A state is what remains of
 * the target, in the cone's coordinates. Its detour is a consistent lower bound on the waste still
 * to come, and is exact as soon as it leaves a and b nonnegative.
 *
 * Moves commute, so the search need only find a route in one of its orders:
 * - With both edges bound, Steinitz's lemma (with the constant of Grinberg and Sevastyanov) gives
 *   an order in which every partial sum is a point of the segment from 0 to the target, plus twice
 *   a point of the hull of the moves and 0. That tube is finite.
 * - With only b bound, states are taken modulo a, and beta alone matters. Make a move that lowers
 *   beta whenever the sum is past the target, and one that raises it whenever it is below 0. Then
 *   it never leaves that range by more than one move, and again there are finitely many states.
 * So a search that runs out of states proves the target unreachable. */
#include "path/fan.h"

enum { ALPHA, BETA, ACROSS, AXES, POLL_EVERY = 1 << 14 };

typedef struct qi_tube_move {
    int64_t along[2], waste;
    qi_residue back; /* the class of the opposite vector */
    int32_t index;
} tube_move;

/* The queue has a stack for each number of leaps beyond the first bound. Entry 0 is none. */
typedef struct qi_tube_entry {
    uint32_t state, next;
} tube_entry;

typedef struct {
    int64_t waste;
    qi_residue residue;
    uint32_t parent;
    int32_t move;
    bool expanded;
} tube_state;

typedef struct {
    qi_path_workshop *shop;
    const qi_cone *cone;
    bool bound[2];
    int64_t target[2];
    qi_i128 low[AXES], high[AXES]; /* of the tube */
    int move_count;
    int64_t least_waste, most_waste;
    size_t entry_count, bucket_count;
} tube_search;

static qi_i128 across(const tube_search *search, const int64_t point[2])
{
    return (qi_i128)search->target[ALPHA] * point[BETA] -
           (qi_i128)search->target[BETA] * point[ALPHA];
}

static tube_move describe(const tube_search *search, int32_t index)
{
    const qi_cone *cone = search->cone;
    const qi_path_move *move = &search->shop->stock.move[index];
    const qi_step leap = qi_step_of(move->leap);
    tube_move result = {{(int64_t)qi_cone_alpha(cone, leap), (int64_t)qi_cone_beta(cone, leap)},
                        qi_cone_waste(cone, move),
                        qi_lattice_residue(&cone->lattice, (qi_step){-leap.dx, -leap.dy}),
                        index};
    for (int axis = ALPHA; axis <= BETA; axis++)
        if (!search->bound[axis])
            result.along[axis] = qi_wide_mod(result.along[axis], cone->size);
    return result;
}

static void lay_tube(tube_search *search, qi_lines lines)
{
    const qi_path_stock *stock = &search->shop->stock;
    const int margin = search->bound[ALPHA] + search->bound[BETA];
    for (int32_t i = 0; i < stock->count; i++) {
        if (!qi_path_move_allowed(&stock->move[i], lines))
            continue;
        const tube_move move = describe(search, i);
        search->shop->moves[search->move_count++] = move;
        const qi_i128 along[AXES] = {move.along[ALPHA], move.along[BETA],
                                     across(search, move.along)};
        for (int axis = 0; axis < AXES; axis++) {
            search->low[axis] = qi_wide_min(search->low[axis], -margin * along[axis]);
            search->high[axis] = qi_wide_max(search->high[axis], -margin * along[axis]);
        }
    }
    search->high[ALPHA] += search->target[ALPHA];
    search->high[BETA] += search->target[BETA];
}

/* Also reduces a coordinate that is not bound. */
static bool enter_tube(const tube_search *search, int64_t point[2])
{
    for (int axis = ALPHA; axis <= BETA; axis++) {
        if (!search->bound[axis])
            point[axis] += point[axis] < 0 ? search->cone->size : 0;
        else if (point[axis] < search->low[axis] || point[axis] > search->high[axis])
            return false;
    }
    if (!search->bound[ALPHA] || !search->bound[BETA])
        return true;
    const qi_i128 offset = across(search, point);
    return offset >= search->low[ACROSS] && offset <= search->high[ACROSS];
}

static const qi_detour *detour_of(const qi_cone *cone, qi_residue residue)
{
    return &cone->detours[qi_lattice_index(&cone->lattice, residue)];
}

static quti_status enqueue(tube_search *search, size_t state, size_t bucket)
{
    qi_path_workshop *shop = search->shop;
    uint32_t *buckets =
        qi_grow(shop->run, shop->buckets, &shop->bucket_capacity, bucket + 1, sizeof *buckets);
    if (!buckets)
        return qi_run_failure(shop->run);
    shop->buckets = buckets;
    while (search->bucket_count <= bucket)
        buckets[search->bucket_count++] = 0;

    if (search->entry_count == UINT32_MAX)
        return qi_run_halt(shop->run, QI_HALT_METHOD, "the search has outgrown its queue");
    tube_entry *entries = qi_grow(shop->run, shop->entries, &shop->entry_capacity,
                                  search->entry_count + 2, sizeof *entries);
    if (!entries)
        return qi_run_failure(shop->run);
    shop->entries = entries;
    entries[++search->entry_count] = (tube_entry){(uint32_t)state, buckets[bucket]};
    buckets[bucket] = (uint32_t)search->entry_count;
    return QUTI_OK;
}

static quti_status reach(tube_search *search, const int64_t point[2], tube_state state)
{
    /* The classes that moves reach form a group, so every state has a detour. */
    const int64_t bound =
        state.waste + (detour_of(search->cone, state.residue)->weight >> QI_DETOUR_BITS);
    if (bound > search->most_waste)
        return QUTI_OK;
    qi_path_set *states = &search->shop->states;
    size_t number = 0;
    bool is_new = false;
    QI_TRY(qi_path_set_add(states, (qi_step){point[ALPHA], point[BETA]}, &number, &is_new));
    tube_state *known = qi_path_set_value(states, number);
    if (!is_new && known->waste <= state.waste)
        return QUTI_OK;
    *known = state;
    return enqueue(search, number, (size_t)((bound - search->least_waste) / search->cone->size));
}

static quti_status expand(tube_search *search, uint32_t number)
{
    qi_path_workshop *shop = search->shop;
    const qi_step from = qi_path_set_point(&shop->states, number);
    const tube_state state = *(tube_state *)qi_path_set_value(&shop->states, number);
    for (const tube_move *move = shop->moves; move < shop->moves + search->move_count; move++) {
        int64_t point[2] = {(int64_t)from.dx - move->along[ALPHA],
                            (int64_t)from.dy - move->along[BETA]};
        if (!enter_tube(search, point))
            continue;
        qi_residue residue = qi_lattice_sum(&search->cone->lattice, state.residue, move->back);
        QI_TRY(reach(search, point,
                     (tube_state){state.waste + move->waste, residue, number, move->index, false}));
    }
    const uint64_t before = shop->effort;
    shop->effort += (uint64_t)search->move_count;
    if (before / POLL_EVERY != shop->effort / POLL_EVERY && qi_run_should_stop(shop->run))
        return qi_run_failure(shop->run);
    return QUTI_OK;
}

/* Whether the state's detour leaves the bound edges nonnegative. */
static bool is_settled(const tube_search *search, qi_step point, const tube_state *state)
{
    const qi_step sum = qi_step_of(detour_of(search->cone, state->residue)->sum);
    return (!search->bound[ALPHA] || point.dx >= qi_cone_alpha(search->cone, sum)) &&
           (!search->bound[BETA] || point.dy >= qi_cone_beta(search->cone, sum));
}

/* Follows the settled state back to the start, which is state 0. */
static bool trace(const tube_search *search, uint32_t settled, qi_fan_query *query)
{
    const qi_path_workshop *shop = search->shop;
    const qi_cone *cone = search->cone;
    qi_step rest = query->target;
    for (uint32_t at = settled; at;) {
        const tube_state *state = qi_path_set_value(&shop->states, at);
        rest = qi_step_add(rest, -1, shop->stock.move[state->move].leap);
        at = state->parent;
    }
    const qi_step edges = qi_step_add(rest, -1, cone->detours[qi_cone_class(cone, rest)].sum);
    if ((qi_cone_alpha(cone, edges) < 0 && !cone->a.two_way) ||
        (qi_cone_beta(cone, edges) < 0 && !cone->b.two_way))
        return false;
    if (!query->counts)
        return true;
    qi_cone_count(&shop->stock, cone, rest, query->counts);
    for (uint32_t at = settled; at;) {
        const tube_state *state = qi_path_set_value(&shop->states, at);
        query->counts[state->move]++;
        at = state->parent;
    }
    return true;
}

static quti_status run_search(tube_search *search, qi_fan_query *query, qi_i128 least_leaps,
                              bool *valid)
{
    qi_path_workshop *shop = search->shop;
    for (size_t bucket = 0; bucket < search->bucket_count; bucket++) {
        query->leaps = qi_wide_max(query->leaps, least_leaps + (qi_i128)bucket);
        while (shop->buckets[bucket]) {
            const tube_entry entry = shop->entries[shop->buckets[bucket]];
            shop->buckets[bucket] = entry.next;
            tube_state *state = qi_path_set_value(&shop->states, entry.state);
            if (state->expanded)
                continue;
            state->expanded = true;
            if (is_settled(search, qi_path_set_point(&shop->states, entry.state), state)) {
                *valid = trace(search, entry.state, query);
                return QUTI_OK;
            }
            QI_TRY(expand(search, entry.state));
        }
    }
    query->leaps = QI_PATH_NEVER;
    *valid = true;
    return QUTI_OK;
}

quti_status qi_cone_search(qi_path_workshop *shop, qi_lines lines, const qi_cone *cone,
                           bool a_bound, bool b_bound, qi_fan_query *query, bool *valid)
{
    if (!shop->moves)
        shop->moves = qi_alloc(shop->run, (size_t)shop->stock.count, sizeof *shop->moves);
    if (!shop->moves)
        return qi_run_failure(shop->run);
    const qi_i128 alpha = qi_cone_alpha(cone, query->target);
    const qi_i128 beta = qi_cone_beta(cone, query->target);
    const qi_i128 linear = qi_cone_linear(cone, query->target);
    const qi_residue residue = qi_lattice_residue(&cone->lattice, query->target);
    tube_search search = {.shop = shop,
                          .cone = cone,
                          .bound = {a_bound, b_bound},
                          .target = {a_bound ? (int64_t)alpha : qi_wide_mod(alpha, cone->size),
                                     b_bound ? (int64_t)beta : qi_wide_mod(beta, cone->size)},
                          .least_waste = detour_of(cone, residue)->weight >> QI_DETOUR_BITS,
                          .most_waste =
                              (int64_t)qi_wide_min(query->limit * cone->size - linear, INT64_MAX)};
    lay_tube(&search, lines);
    qi_path_set_reset(&shop->states, sizeof(tube_state));
    QI_TRY(reach(&search, search.target, (tube_state){.residue = residue}));
    const qi_i128 least_leaps = qi_wide_floor(linear + search.least_waste, cone->size);
    quti_status status = run_search(&search, query, least_leaps, valid);
    qi_run_add_nodes(shop->run, shop->states.count);
    return status;
}
