#include "board/board.h"

#include <stdlib.h>

enum { RIVER = 5 /* the ranks in each half of the xiangqi board */ };

size_t qi_board_count_walls(const qi_board *board)
{
    size_t count = 0;
    for (int64_t i = 0; board->walls && i < (board->files * board->ranks + 7) / 8; i++)
        if (board->walls[i])
            count += (size_t)__builtin_popcount(board->walls[i]);
    return count;
}

/* Zones are symmetric from left to right, so only the rank depends on the side. */
static int64_t own_rank(const qi_board *board, int side, int64_t y)
{
    return side ? board->ranks - 1 - y : y;
}

static bool in_zone(const qi_board *board, qi_zone zone, int64_t x, int64_t rank)
{
    bool in_palace = x >= 3 && x <= 5 && rank <= 2;
    switch (zone) {
    case QI_ZONE_INNER_RANKS:
        return rank > 0 && rank < board->ranks - 1;
    case QI_ZONE_BUT_LAST:
        return rank < board->ranks - 1;
    case QI_ZONE_BUT_LAST_TWO:
        return rank < board->ranks - 2;
    case QI_ZONE_PALACE:
        return in_palace;
    case QI_ZONE_ADVISOR:
        return in_palace && (x + rank) % 2 == 1;
    case QI_ZONE_ELEPHANT:
        return rank < RIVER && rank % 2 == 0 && (x + rank) % 4 == 2;
    case QI_ZONE_SOLDIER:
        return rank >= RIVER || (rank >= 3 && x % 2 == 0);
    default:
        return true;
    }
}

bool qi_board_may_stand(const qi_board *board, const qi_piece *piece, int side, int64_t x,
                        int64_t y)
{
    return qi_board_may_end(board, piece, side, QI_STEPS, x, y);
}

static bool promotes(qi_zone zone)
{
    return zone == QI_ZONE_INNER_RANKS || zone == QI_ZONE_BUT_LAST || zone == QI_ZONE_BUT_LAST_TWO;
}

bool qi_board_may_end(const qi_board *board, const qi_piece *piece, int side, qi_reach reach,
                      int64_t x, int64_t y)
{
    if (!qi_board_contains(board, x, y) || qi_board_is_wall(board, x, y))
        return false;
    return !board->zoned || (reach == QI_ATTACKS && promotes(piece->zone)) ||
           in_zone(board, piece->zone, x, own_rank(board, side, y));
}

static bool is_before_river(const qi_board *board, const qi_piece *piece, int side, int64_t y)
{
    return board->zoned && piece->zone == QI_ZONE_SOLDIER && own_rank(board, side, y) < RIVER;
}

const qi_moves *qi_board_moves(const qi_board *board, const qi_piece *piece, int side, int64_t y)
{
    static const qi_moves forward[2] = {{1, {{0, 1, 1, QI_QUIET | QI_CAPTURE, QI_PLAIN}}},
                                        {1, {{0, -1, 1, QI_QUIET | QI_CAPTURE, QI_PLAIN}}}};
    return is_before_river(board, piece, side, y) ? &forward[side] : &piece->moves[side];
}

size_t qi_board_most_targets(const qi_board *board, const qi_piece *piece)
{
    size_t longest = (size_t)(board->files > board->ranks ? board->files : board->ranks);
    size_t most = 1;
    for (int i = 0; i < piece->moves[0].count; i++) {
        size_t range = (size_t)piece->moves[0].move[i].range;
        most += range == QI_UNLIMITED || range > longest ? longest : range;
    }
    return most;
}

static bool is_blocked(const qi_board *board, const uint8_t *occupied, int64_t x, int64_t y)
{
    return qi_board_is_wall(board, x, y) || (occupied && occupied[y * board->files + x]);
}

/* For a leap that ends on the board, so that its legs are on the board too. */
static bool is_lamed(const qi_board *board, const uint8_t *occupied, const qi_move *move,
                     qi_point from)
{
    qi_offset legs[2];
    int count = qi_move_legs(move, legs);
    for (int i = 0; i < count; i++)
        if (is_blocked(board, occupied, from.x + legs[i].dx, from.y + legs[i].dy))
            return true;
    return false;
}

size_t qi_board_targets(const qi_board *board, const qi_piece *piece, int side, qi_reach reach,
                        const uint8_t *occupied, uint32_t from, uint32_t *targets)
{
    const qi_point start = {from % board->files, from / board->files};
    const qi_moves *moves = qi_board_moves(board, piece, side, start.y);
    size_t count = 0;
    for (const qi_move *move = moves->move; move < moves->move + moves->count; move++) {
        if (!(move->modes & (reach == QI_STEPS ? QI_QUIET : QI_CAPTURE)))
            continue;
        bool needs_screen = move->gait == QI_CANNON || move->gait == QI_GRASSHOPPER;
        for (int64_t leaps = 1; move->range == QI_UNLIMITED || leaps <= move->range; leaps++) {
            int64_t x = start.x + leaps * move->dx;
            int64_t y = start.y + leaps * move->dy;
            if (!qi_board_contains(board, x, y) || is_lamed(board, occupied, move, start))
                break;
            bool blocked = is_blocked(board, occupied, x, y);
            if (needs_screen) {
                needs_screen = !blocked;
                continue;
            }
            if (!(blocked && reach == QI_STEPS) &&
                qi_board_may_end(board, piece, side, reach, x, y))
                targets[count++] = (uint32_t)(y * board->files + x);
            if (blocked || move->gait == QI_GRASSHOPPER)
                break;
        }
    }
    return count;
}

bool qi_board_faces(const qi_board *board, const qi_piece *piece)
{
    return board->zoned && piece->zone == QI_ZONE_PALACE;
}

bool qi_board_claims_file(const qi_board *board, const qi_piece *piece, int side, int64_t y)
{
    return board->zoned && piece->one_a_file &&
           (piece->zone != QI_ZONE_SOLDIER || is_before_river(board, piece, side, y));
}
