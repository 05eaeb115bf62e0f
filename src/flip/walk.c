/* Depth-first search that takes a batch of nodes at each step, where the textbook takes one. */
#include "flip/walk.h"

#include <string.h>

/* Two batches fit the first-level cache. */
enum { BATCH = 64, MOVES = QI_FLIP_ENTRIES + 4 * BATCH, POLL_NODES = 4096 };

static const uint64_t MOST_NODES = (uint64_t)1 << 50;

struct qi_flip_walker {
    const qi_flip_space *space;
    qi_run *run;
    uint8_t *nodes;      /* a batch for each depth */
    qi_flip_move *moves; /* a list for each depth */

    const qi_round *round;
    size_t budget;
    size_t unreported; /* nodes */
    bool stopped;
    qi_flip_path path;
};

enum { NOT_FOUND = BATCH };

qi_flip_walker *qi_flip_walker_new(const qi_flip_space *space, size_t most_flips, qi_run *run)
{
    qi_flip_walker *walker = qi_alloc(run, 1, sizeof *walker);
    if (!walker)
        return NULL;
    walker->space = space;
    walker->run = run;
    walker->nodes = qi_flip_nodes_alloc(space, run, (most_flips + 1) * BATCH);
    walker->moves = qi_alloc(run, most_flips * MOVES, sizeof *walker->moves);
    if (walker->nodes && walker->moves)
        return walker;
    qi_flip_walker_free(walker);
    return NULL;
}

void qi_flip_walker_free(qi_flip_walker *walker)
{
    if (!walker)
        return;
    qi_flip_nodes_free(walker->run, walker->nodes);
    qi_free(walker->run, walker->moves);
    qi_free(walker->run, walker);
}

static uint8_t *batch_at(const qi_flip_walker *walker, size_t depth)
{
    return walker->nodes + depth * BATCH * walker->space->stride;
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
    if (walker->unreported < POLL_NODES)
        return;
    report(walker);
    const qi_round *round = walker->round;
    walker->stopped = qi_run_should_stop(walker->run) || (round && round->best >= round->goal);
}

/* Returns the index of a node of the batch that leads to the sorted stack, and leaves the way from
 * it in the path. Slack is never negative, so a node with no flips left has no gaps. */
static size_t descend(qi_flip_walker *walker, size_t depth, const qi_flip_move *made, size_t count)
{
    if (depth == walker->budget)
        return 0;
    const qi_flip_space *space = walker->space;
    qi_flip_batch batch = {.nodes = batch_at(walker, depth), .made = made, .count = count};
    while (batch.next < count) {
        qi_flip_move *moves = walker->moves + depth * MOVES;
        size_t left = space->list(space, &batch, moves, MOVES);
        while (left > 0) {
            size_t taken = left <= BATCH ? left : left < 2 * (size_t)BATCH ? left / 2 : BATCH;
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

/* Keeps a batch of the moves, one from each equal stretch of them. */
static void thin(qi_flip_move *moves, size_t count, uint32_t *random)
{
    for (size_t i = 0; i < BATCH; i++) {
        *random = *random * 1664525 + 1013904223;
        size_t from = i * count / BATCH;
        moves[i] = moves[from + (*random >> 16) % ((i + 1) * count / BATCH - from)];
    }
}

const qi_flip_path *qi_flip_walk_sample(qi_flip_walker *walker, size_t budget, uint64_t *nodes)
{
    const qi_flip_space *space = walker->space;
    begin(walker, budget, NULL);
    qi_flip_move root = {.slack = (uint16_t)(budget - space->gaps)};
    qi_flip_batch batch = {.made = &root, .count = 1};
    uint64_t level = 1; /* the nodes that the batch stands for */
    uint64_t total = 0;
    uint32_t random = 0;
    bool whole = true;
    for (size_t depth = 0; depth < budget && batch.count > 0; depth++) {
        qi_flip_move *moves = walker->moves + depth * MOVES;
        batch.nodes = batch_at(walker, depth);
        size_t count = space->list(space, &batch, moves, MOVES);
        level = level * count / batch.next;
        level = level < MOST_NODES ? level : MOST_NODES;
        total += level;
        whole = whole && batch.next == batch.count && count <= BATCH;
        if (count > BATCH) {
            thin(moves, count, &random);
            count = BATCH;
        }
        make_batch(walker, depth, moves, count);
        batch = (qi_flip_batch){.made = moves, .count = count};
    }
    *nodes = whole ? 0 : total;
    for (size_t depth = budget, index = 0; batch.count > 0 && depth-- > 0;) {
        walker->path.moves[depth] = walker->moves[depth * MOVES + index];
        index = walker->path.moves[depth].parent;
    }
    return end(walker, batch.count > 0);
}
