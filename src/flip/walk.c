/* Depth-first search that takes a batch of nodes at each step, where the textbook takes one. */
#include "flip/walk.h"

#include <math.h>
#include <string.h>

/* Two batches fit the first-level cache. Small stacks take smaller ones, which cost less to set up.
 */
enum { BATCH = 64, LEAST_BATCH = 16, MOVES_FOR_A_NODE = 4, POLL_NODES = 4096, NOT_FOUND = BATCH };

static const double MOST_NODES = 1e16;

struct qi_flip_walker {
    const qi_flip_space *space;
    qi_run *run;
    size_t batch, room;
    uint8_t *nodes;      /* `batch` for each depth */
    qi_flip_move *moves; /* `room` for each depth, and at the end room for all of a batch's */

    const qi_round *round;
    size_t budget;
    size_t unreported; /* nodes */
    bool stopped;
    qi_flip_path path;
};

static size_t room_for_all(const qi_flip_space *space, size_t nodes)
{
    return nodes * qi_flip_most_moves(space);
}

qi_flip_walker *qi_flip_walker_new(const qi_flip_space *space, size_t most_flips, qi_run *run)
{
    size_t batch = LEAST_BATCH;
    while (batch < BATCH && batch < space->n)
        batch *= 2;
    size_t room = MOVES_FOR_A_NODE * batch + qi_flip_most_moves(space);
    size_t move_count = most_flips * room + room_for_all(space, batch);
    size_t head = (sizeof(qi_flip_walker) / QI_FLIP_MARGIN + 2) * QI_FLIP_MARGIN;
    size_t node_bytes = (most_flips + 1) * batch * space->stride + QI_FLIP_MARGIN;
    qi_flip_walker *walker =
        qi_alloc(run, head + node_bytes + move_count * sizeof(qi_flip_move), 1);
    if (!walker)
        return NULL;
    walker->space = space;
    walker->run = run;
    walker->batch = batch;
    walker->room = room;
    walker->nodes = (uint8_t *)walker + head;
    walker->moves = (void *)(walker->nodes + node_bytes);
    return walker;
}

static qi_flip_move *moves_at(const qi_flip_walker *walker, size_t depth)
{
    return walker->moves + depth * walker->room;
}

static uint8_t *batch_at(const qi_flip_walker *walker, size_t depth)
{
    return walker->nodes + depth * walker->batch * walker->space->stride;
}

static void report(qi_flip_walker *walker)
{
    qi_run_add_nodes(walker->run, walker->unreported);
    walker->unreported = 0;
}

static void make_batch(qi_flip_walker *walker, size_t depth, const qi_flip_move *moves,
                       size_t count)
{
    walker->space->make(walker->space, batch_at(walker, depth), moves, count,
                        batch_at(walker, depth + 1));
    walker->unreported += count;
    if (walker->unreported * walker->space->node_cost < POLL_NODES)
        return;
    report(walker);
    const qi_round *round = walker->round;
    walker->stopped = qi_run_should_stop(walker->run) || (round && round->best >= round->goal);
}

/* Nodes with and without slack are listed by different code, which is faster for not alternating.
 */
static void put_slack_first(qi_flip_move *moves, size_t count)
{
    qi_flip_move tight[MOVES_FOR_A_NODE * BATCH + QI_FLIP_MOVES];
    size_t loose_count = 0;
    size_t tight_count = 0;
    for (size_t i = 0; i < count; i++) {
        size_t has_slack = moves[i].slack > 0;
        uint64_t word = 0;
        memcpy(&word, &moves[i], sizeof word);
        memcpy(&moves[loose_count], &word, sizeof word);
        memcpy(&tight[tight_count], &word, sizeof word);
        loose_count += has_slack;
        tight_count += 1 - has_slack;
    }
    memcpy(moves + loose_count, tight, tight_count * sizeof *moves);
}

/* Returns the index of a node of the batch that leads to the sorted stack, and leaves the way from
 * it in the path. Slack is never negative, so a node with no flips left has no gaps. */
static size_t descend(qi_flip_walker *walker, size_t depth, const qi_flip_move *made, size_t count)
{
    if (depth == walker->budget)
        return 0;
    const qi_flip_space *space = walker->space;
    qi_flip_batch batch = {
        .nodes = batch_at(walker, depth), .made = made, .count = count, .sorted = true};
    size_t most = walker->batch;
    while (batch.next < count) {
        qi_flip_move *moves = moves_at(walker, depth);
        size_t left = space->list(space, &batch, moves, walker->room);
        if (made[0].slack > 0)
            put_slack_first(moves, left);
        while (left > 0) {
            size_t taken = left <= most ? left : left < 2 * most ? left / 2 : most;
            make_batch(walker, depth, moves, taken);
            size_t child = descend(walker, depth + 1, moves, taken);
            if (child != NOT_FOUND) {
                walker->path.moves[depth] = moves[child];
                return moves[child].parent;
            }
            if (walker->stopped)
                return NOT_FOUND;
            moves += taken;
            left -= taken;
        }
    }
    return NOT_FOUND;
}

static void begin(qi_flip_walker *walker, size_t budget, const qi_round *round)
{
    walker->budget = budget;
    walker->round = round;
    walker->stopped = false;
    memcpy(walker->nodes, walker->space->root, walker->space->stride);
}

static const qi_flip_path *end(qi_flip_walker *walker, bool found)
{
    report(walker);
    walker->path.length = walker->budget;
    return found ? &walker->path : NULL;
}

const qi_flip_path *qi_flip_walk_all(qi_flip_walker *walker, size_t budget)
{
    begin(walker, budget, NULL);
    qi_flip_move root = {.slack = (uint16_t)(budget - walker->space->gaps)};
    return end(walker, descend(walker, 0, &root, 1) != NOT_FOUND);
}

const qi_flip_path *qi_flip_walk_leaf(qi_flip_walker *walker, const qi_flip_frontier *frontier,
                                      size_t leaf, const qi_round *round)
{
    begin(walker, frontier->budget, round);
    const qi_flip_twig *twig = qi_flip_frontier_leaf(frontier, leaf);
    qi_flip_frontier_path(frontier, twig, &walker->path);
    qi_flip_frontier_node(frontier, twig, batch_at(walker, twig->depth));
    return end(walker, descend(walker, twig->depth, &twig->move, 1) != NOT_FOUND);
}

/* A sample of one depth of the tree. */
typedef struct {
    qi_flip_batch batch;
    double weight[BATCH]; /* the nodes that each stands for */
    uint32_t random;
    bool whole; /* nothing has been left out so far */
} sample;

/* Slack makes a subtree larger, so it makes a node likelier to be drawn. */
static double importance(const qi_flip_walker *walker, const qi_flip_move *move)
{
    double factor = 1;
    for (size_t slack = move->slack; slack > 0; slack--)
        factor *= (double)walker->space->gaps;
    return factor;
}

/* Keeps at most a batch of the moves, drawn at equal steps along their summed weights. */
static size_t draw(const qi_flip_walker *walker, sample *s, qi_flip_move *moves, size_t count)
{
    double weight[BATCH];
    memcpy(weight, s->weight, sizeof weight);
    if (count <= walker->batch) {
        for (size_t i = 0; i < count; i++)
            s->weight[i] = weight[moves[i].parent];
        return count;
    }
    s->whole = false;
    double step = 0;
    for (size_t i = 0; i < count; i++)
        step += weight[moves[i].parent] * importance(walker, &moves[i]);
    step /= (double)walker->batch;
    s->random = s->random * 1664525 + 1013904223;
    double ahead = step * s->random / UINT32_MAX;
    size_t kept = 0;
    for (size_t i = 0; i < count && kept < walker->batch; i++) {
        double factor = importance(walker, &moves[i]);
        ahead -= weight[moves[i].parent] * factor;
        if (ahead >= 0)
            continue;
        double draws = ceil(-ahead / step);
        ahead += draws * step;
        s->weight[kept] = draws * step / factor;
        moves[kept++] = moves[i];
    }
    return kept;
}

const qi_flip_path *qi_flip_walk_sample(qi_flip_walker *walker, size_t budget, uint64_t *nodes)
{
    const qi_flip_space *space = walker->space;
    begin(walker, budget, NULL);
    qi_flip_move root = {.slack = (uint16_t)(budget - space->gaps)};
    sample s = {{.made = &root, .count = 1}, {1}, 0, true};
    double total = 0;
    size_t depth = 0;
    for (; depth < budget && s.batch.count > 0 && !walker->stopped; depth++) {
        qi_flip_move *moves = moves_at(walker, depth);
        s.batch.nodes = batch_at(walker, depth);
        size_t count = space->list(space, &s.batch, moves, room_for_all(space, walker->batch));
        for (size_t i = 0; i < count; i++)
            total += s.weight[moves[i].parent];
        count = draw(walker, &s, moves, count);
        make_batch(walker, depth, moves, count);
        s.batch = (qi_flip_batch){.made = moves, .count = count};
    }
    *nodes = s.whole ? 0 : (uint64_t)fmin(total, MOST_NODES);
    bool found = depth == budget && s.batch.count > 0;
    for (size_t index = 0; found && depth-- > 0; index = walker->path.moves[depth].parent)
        walker->path.moves[depth] = moves_at(walker, depth)[index];
    return end(walker, found);
}
