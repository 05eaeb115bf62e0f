/* The body of the kernels for distinct sizes. A file for each instruction set includes it, having
 * defined KERNEL (the attribute of its functions), VECTOR (the bytes of a vector) and
 *
 *     flip_arrays(child, stack, inverse, lift, width)
 *
 * which writes the flipped stack and then its inverse, each of `width` bytes. */
#ifndef QI_FLIP_KERNEL_H
#define QI_FLIP_KERNEL_H

#include "flip/distinct.h"

#include <string.h>

/* The nodes that list_last_waste() looks at before it gives up. */
enum { LOOKAHEAD = 8 };

KERNEL QI_FLIP_INLINE void make_of_width(const uint8_t *parents, const qi_flip_move *moves,
                                         size_t count, uint8_t *children, size_t width)
{
    for (size_t i = 0; i < count; i++) {
        size_t array = 2 * (size_t)moves[i].parent + moves[i].side;
        flip_arrays(children + 2 * width * i, parents + width * array,
                    parents + width * (array ^ 1), moves[i].lift, width);
    }
}

KERNEL static void make(const qi_flip_space *space, const uint8_t *parents,
                        const qi_flip_move *moves, size_t count, uint8_t *children)
{
    /* A constant width unrolls the loops. */
    size_t width = space->stride / 2;
    if (width == VECTOR)
        make_of_width(parents, moves, count, children, VECTOR);
    else if (width == (size_t)2 * VECTOR)
        make_of_width(parents, moves, count, children, (size_t)2 * VECTOR);
    else if (width == (size_t)3 * VECTOR)
        make_of_width(parents, moves, count, children, (size_t)3 * VECTOR);
    else if (width == (size_t)4 * VECTOR)
        make_of_width(parents, moves, count, children, (size_t)4 * VECTOR);
    else
        make_of_width(parents, moves, count, children, width);
}

KERNEL QI_FLIP_INLINE void offer_closing(qi_flip_listing *listing, qi_flip_joins joins)
{
    qi_flip_offer(listing, joins.lift[0], 0, joins.closes[0]);
    qi_flip_offer(listing, joins.lift[1], 0, joins.closes[1]);
}

/* Lists the moves of a node with a slack of 1, or returns false if it cannot narrow them.
 *
 * A flip that uses the slack up lays the top t on some v, and only closing flips follow. Take those
 * from the other side. All could have been made before the flip too, up to the first that depends
 * on it. If the flip was at a gap, that one has t or v on top of its side. If it cut v from u, that
 * one has t or a neighbour of u or v. So follow the other side's closing flips now: if they soon
 * die out, and t is not among the tops met, those tops leave few places for the flip. */
KERNEL QI_FLIP_INLINE bool list_last_waste(const qi_flip_space *space, const uint8_t *stack,
                                           const uint8_t *inverse, qi_flip_listing *listing)
{
    _Alignas(64) uint8_t scratch[2 * QI_FLIP_MARGIN + LOOKAHEAD * QI_FLIP_STRIDE];
    size_t width = space->stride / 2;
    qi_flip_joins own = qi_flip_find_joins(stack, inverse);
    const qi_flip_move *first = listing->end;
    bool near_cut = false;
    const uint8_t *other = inverse; /* its entries are places in `stack`, so t is 0 */
    const uint8_t *places = stack;
    for (size_t seen = 0, made = 0;; seen++) {
        unsigned top = other[0];
        if (top == 0)
            return false;
        /* Laying v on t closes a gap there only if t's old neighbour is not above t. */
        bool keep = (other[places[0] - 1] != 1) & (top > 1) &
                    qi_flip_is_gap(stack[top - 1], stack[top]) &
                    qi_flip_is_gap(stack[0], stack[top]);
        for (const qi_flip_move *move = first; seen > 1 && move < listing->end; move++)
            keep &= move->lift != top;
        qi_flip_offer(listing, top, 1, keep);
        for (size_t j = 0; j < 2; j++)
            near_cut |=
                (own.closes[j] == 0) & ((own.lift[j] == top + 2) | (own.lift[j] + 1 == top));

        qi_flip_joins joins = qi_flip_find_joins(other, places);
        for (unsigned open = joins.closes[0] | joins.closes[1] << 1; open; open &= open - 1) {
            if (made == LOOKAHEAD)
                return false;
            flip_arrays(scratch + QI_FLIP_MARGIN + 2 * width * made++, other, places,
                        open & 1 ? joins.lift[0] : joins.lift[1], width);
        }
        if (seen == made)
            break;
        other = scratch + QI_FLIP_MARGIN + 2 * width * seen;
        places = other + width;
    }
    offer_closing(listing, own);
    if (near_cut & !space->burnt)
        listing->end = qi_flip_list_cutting_joins(space, stack, own, *listing);
    return true;
}

KERNEL static qi_flip_move *list_with_slack(const qi_flip_space *space, const uint8_t *node,
                                            const qi_flip_batch *batch, size_t index,
                                            unsigned narrow, qi_flip_move *end)
{
    size_t width = space->stride / 2;
    const uint8_t *few = node + narrow * width;
    const uint8_t *many = node + (narrow ^ 1) * width;
    qi_flip_listing listing = {end, batch->made[index], (uint32_t)index, narrow ^ 1};
    if (batch->closing_only) {
        qi_flip_joins joins = qi_flip_find_joins(few, many);
        if (joins.closes[0] | joins.closes[1])
            listing.side = narrow;
        else
            joins = qi_flip_find_joins(many, few);
        offer_closing(&listing, joins);
        return listing.end;
    }
    if (listing.made.slack == 1 && list_last_waste(space, many, few, &listing))
        return listing.end;
    listing.end = end;
    listing.side = narrow;
    return qi_flip_list_wasteful(space, few, many, listing);
}

/* A stack and its inverse need the same number of flips, so a node without slack takes the side
 * with fewer closing flips. */
KERNEL static size_t list(const qi_flip_space *space, qi_flip_batch *batch, qi_flip_move *moves,
                          size_t room)
{
    size_t width = space->stride / 2;
    const qi_flip_move *made = batch->made;
    const qi_flip_move *full = moves + room - QI_FLIP_ENTRIES;
    qi_flip_move *end = moves;
    size_t count = batch->count;
    size_t i = batch->next;
    for (const uint8_t *node = batch->nodes + 2 * width * i; i < count && end <= full;
         i++, node += 2 * width) {
        qi_flip_joins front = qi_flip_find_joins(node, node + width);
        qi_flip_joins back = qi_flip_find_joins(node + width, node);
        unsigned side = back.closes[0] + back.closes[1] < front.closes[0] + front.closes[1];
        if (made[i].slack) {
            end = list_with_slack(space, node, batch, i, side, end);
            continue;
        }
        unsigned mask = 0 - side;
        /* The back has fewer, so at most one. */
        unsigned back_lift = back.closes[0] ? back.lift[0] : back.lift[1];
        qi_flip_listing listing = {end, {0}, (uint32_t)i, side};
        qi_flip_offer(&listing, (front.lift[0] & ~mask) | (back_lift & mask), 0,
                      (front.closes[0] & ~mask) | ((back.closes[0] | back.closes[1]) & mask));
        listing.side = 0;
        qi_flip_offer(&listing, front.lift[1], 0, front.closes[1] & ~mask);
        end = listing.end;
    }
    batch->next = i;
    return (size_t)(end - moves);
}

static void install(qi_flip_space *space)
{
    space->list = list;
    space->make = make;
    space->stride = 2 * (space->n / VECTOR + 1) * VECTOR;
}

#endif
