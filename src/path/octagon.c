/* Eight leaps in opposite pairs, as every (p,q)-leaper has. For long leaps a search would visit
 * millions of squares, but a route is only four signed counts: of the cone's edges a and b, and of
 * two other leaps c and d. Given the count of c, the target's class fixes the count of d modulo its
 * order, and the two give those of a and b. Both c and d waste something either way, so the best
 * route so far bounds their counts. The same list of counts gives the number of shortest routes. */
#include "path/fan.h"

enum { LEAPS = 8, POLL_EVERY = 1 << 14 };

typedef struct {
    qi_offset leap;
    int move[2];      /* forward and backward */
    int64_t waste[2]; /* likewise */
} leap_pair;

typedef struct {
    const qi_cone *cone;
    leap_pair a, b, c, d;
    int64_t order; /* of d, among the classes */
    qi_step target;
    qi_i128 waste; /* of the best route, or what a route must stay below */
    bool found;
    int64_t c_count, d_count;
    mpz_ptr ways; /* if set, it counts the routes below `waste`, which then stays as it is */
} octagon_search;

static bool pair_up(const qi_path_stock *stock, const qi_cone *cone, int index, leap_pair *pair)
{
    const qi_path_move *move = &stock->move[index];
    for (int i = 0; i < LEAPS; i++) {
        const qi_path_move *other = &stock->move[i];
        if (other->leap.dx == -move->leap.dx && other->leap.dy == -move->leap.dy) {
            *pair = (leap_pair){
                move->leap, {index, i}, {qi_cone_waste(cone, move), qi_cone_waste(cone, other)}};
            return true;
        }
    }
    return false;
}

static int64_t least_waste(const leap_pair *pair)
{
    return pair->waste[pair->waste[1] < pair->waste[0]];
}

static bool find_pairs(const qi_path_stock *stock, octagon_search *search)
{
    const qi_cone *cone = search->cone;
    if (stock->leap_count != LEAPS || cone->b.move < 0 ||
        !pair_up(stock, cone, cone->a.move, &search->a) ||
        !pair_up(stock, cone, cone->b.move, &search->b))
        return false;
    unsigned left = (1U << LEAPS) - 1;
    leap_pair *pairs[] = {&search->a, &search->b, &search->c, &search->d};
    for (int i = 0; i < LEAPS / 2; i++) {
        if (i >= 2 &&
            !(pair_up(stock, cone, __builtin_ctz(left), pairs[i]) && least_waste(pairs[i])))
            return false;
        left &= ~(1U << pairs[i]->move[0] | 1U << pairs[i]->move[1]);
    }
    if (least_waste(&search->c) < least_waste(&search->d)) { /* the more waste, the fewer counts */
        leap_pair swapped = search->c;
        search->c = search->d;
        search->d = swapped;
    }
    return true;
}

/* For each class, one more than the least count of d that leads into it, or 0. Class 0 gets the
 * order of d, plus one. */
static quti_status list_multiples(qi_run *run, qi_cone *cone, qi_offset leap)
{
    cone->multiples = qi_alloc(run, (size_t)cone->size, sizeof *cone->multiples);
    if (!cone->multiples)
        return qi_run_failure(run);
    const qi_residue step = qi_lattice_residue(&cone->lattice, qi_step_of(leap));
    qi_residue at = step;
    for (int32_t count = 1; !cone->multiples[0]; count++) {
        cone->multiples[qi_lattice_index(&cone->lattice, at)] = count + 1;
        at = qi_lattice_sum(&cone->lattice, at, step);
    }
    return QUTI_OK;
}

static int64_t waste_of(const leap_pair *pair, int64_t count)
{
    return count < 0 ? -count * pair->waste[1] : count * pair->waste[0];
}

static qi_step rest_of(const octagon_search *search, int64_t c_count, int64_t d_count)
{
    return qi_step_add(qi_step_add(search->target, -c_count, search->c.leap), -d_count,
                       search->d.leap);
}

/* Adds the orders in which these leaps can be made: a multinomial coefficient. */
static void add_orders(const octagon_search *search, int64_t c_count, int64_t d_count)
{
    const qi_step rest = rest_of(search, c_count, d_count);
    const qi_i128 counts[] = {qi_cone_alpha(search->cone, rest) / search->cone->size,
                              qi_cone_beta(search->cone, rest) / search->cone->size, c_count,
                              d_count};
    mpz_t orders, choices;
    mpz_init_set_ui(orders, 1);
    mpz_init(choices);
    unsigned long total = 0;
    for (size_t i = 0; i < QI_COUNT(counts); i++) {
        total += (unsigned long)qi_wide_abs(counts[i]);
        mpz_bin_uiui(choices, total, (unsigned long)qi_wide_abs(counts[i]));
        mpz_mul(orders, orders, choices);
    }
    mpz_add(search->ways, search->ways, orders);
    mpz_clears(orders, choices, NULL);
}

/* The whole waste is convex in the count of d, so each direction ends where it begins to rise. */
static void try_d_counts(octagon_search *search, int64_t c_count, int64_t d_count, int64_t step)
{
    for (qi_i128 previous = QI_PATH_NEVER;; d_count += step) {
        qi_i128 waste = waste_of(&search->c, c_count) + waste_of(&search->d, d_count);
        if (waste >= search->waste)
            return;
        const qi_step rest = rest_of(search, c_count, d_count);
        /* The reverse of an edge wastes two moves. */
        waste -= 2 * (qi_wide_min(qi_cone_alpha(search->cone, rest), 0) +
                      qi_wide_min(qi_cone_beta(search->cone, rest), 0));
        if (waste > previous)
            return;
        previous = waste;
        if (waste < search->waste && search->ways) {
            add_orders(search, c_count, d_count);
        } else if (waste < search->waste) {
            search->waste = waste;
            search->c_count = c_count;
            search->d_count = d_count;
            search->found = true;
        }
    }
}

static void try_c_count(octagon_search *search, int64_t c_count, qi_residue rest)
{
    const int64_t d_count =
        search->cone->multiples[qi_lattice_index(&search->cone->lattice, rest)] - 1;
    if (d_count < 0)
        return;
    const int64_t least = d_count == search->order ? 0 : d_count;
    try_d_counts(search, c_count, least, search->order);
    try_d_counts(search, c_count, least - search->order, -search->order);
}

/* It ends, because the target's detour shows that some counts lead into its class. */
static quti_status try_counts(qi_path_workshop *shop, octagon_search *search)
{
    const qi_lattice *lattice = &search->cone->lattice;
    const qi_step c = qi_step_of(search->c.leap);
    const qi_residue steps[2] = {qi_lattice_residue(lattice, (qi_step){-c.dx, -c.dy}),
                                 qi_lattice_residue(lattice, c)};
    qi_residue rests[2];
    rests[0] = rests[1] = qi_lattice_residue(lattice, search->target);
    for (int64_t count = 0; count * least_waste(&search->c) < search->waste; count++) {
        for (int back = 0; back < 2; back++) {
            if (count * search->c.waste[back] < search->waste && (count || !back))
                try_c_count(search, back ? -count : count, rests[back]);
            rests[back] = qi_lattice_sum(lattice, rests[back], steps[back]);
        }
        if ((++shop->effort % POLL_EVERY == 0 || search->ways) && qi_run_should_stop(shop->run))
            return qi_run_failure(shop->run);
    }
    return QUTI_OK;
}

static void count_pair(const leap_pair *pair, qi_i128 count, qi_i128 *counts)
{
    counts[pair->move[count < 0]] = qi_wide_abs(count);
}

/* Goes through the routes of at most `limit` leaps, if the piece is of this kind. */
static quti_status enumerate(qi_path_workshop *shop, qi_cone *cone, qi_i128 limit,
                             octagon_search *search, bool *answered)
{
    search->cone = cone;
    *answered = find_pairs(&shop->stock, search);
    if (!*answered)
        return QUTI_OK;
    if (!cone->detours)
        QI_TRY(qi_cone_prepare(shop, 0, cone));
    if (!cone->multiples)
        QI_TRY(list_multiples(shop->run, cone, search->d.leap));
    search->order = cone->multiples[0] - 1;
    search->waste = limit * cone->size - qi_cone_linear(cone, search->target) + 1;
    return try_counts(shop, search);
}

quti_status qi_fan_count_ways(qi_path_workshop *shop, qi_fan *fan, qi_step target, uint32_t moves,
                              mpz_t ways, bool *answered)
{
    qi_cone *cone = qi_fan_locate(fan, target);
    *answered = false;
    return cone ? enumerate(shop, cone, moves, &(octagon_search){.target = target, .ways = ways},
                            answered)
                : QUTI_OK;
}

quti_status qi_cone_enumerate(qi_path_workshop *shop, qi_cone *cone, qi_fan_query *query,
                              bool *answered)
{
    octagon_search search = {.target = query->target};
    QI_TRY(enumerate(shop, cone, query->limit, &search, answered));
    if (!*answered)
        return QUTI_OK;
    const qi_i128 linear = qi_cone_linear(cone, query->target);
    query->leaps = search.found ? qi_wide_floor(linear + search.waste, cone->size) : QI_PATH_NEVER;
    if (search.found && query->counts) {
        const qi_step rest = rest_of(&search, search.c_count, search.d_count);
        count_pair(&search.a, qi_cone_alpha(cone, rest) / cone->size, query->counts);
        count_pair(&search.b, qi_cone_beta(cone, rest) / cone->size, query->counts);
        count_pair(&search.c, search.c_count, query->counts);
        count_pair(&search.d, search.d_count, query->counts);
    }
    return QUTI_OK;
}
