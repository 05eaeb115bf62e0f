#include "army/army.h"

#include <string.h>

static bool fits_where(const qi_army *army, const qi_group *group, uint32_t square)
{
    bool dark = (square % army->board.files + square / army->board.files) % 2 == 0;
    switch (group->where) {
    case QI_ON_LIGHT:
        return !dark;
    case QI_ON_DARK:
        return dark;
    case QI_ON_SQUARE:
        return square == group->square;
    default:
        return true;
    }
}

static bool in_zone(const qi_army *army, const qi_group *group, uint32_t square)
{
    return qi_board_may_stand(&army->board, group->piece, group->side, square % army->board.files,
                              square / army->board.files);
}

bool qi_army_may_stand(const qi_army *army, size_t group, uint32_t square)
{
    return fits_where(army, &army->groups[group], square) &&
           in_zone(army, &army->groups[group], square);
}

uint64_t qi_army_size(const qi_army *army)
{
    uint64_t size = 0;
    for (size_t g = 0; g < army->group_count; g++)
        size += army->groups[g].count;
    return size;
}

size_t qi_army_most_targets(const qi_army *army)
{
    size_t most = 1;
    for (size_t g = 0; g < army->group_count; g++) {
        size_t targets = qi_board_most_targets(&army->board, army->groups[g].piece);
        if (targets > most)
            most = targets;
    }
    return most;
}

quti_status qi_army_close(const qi_army *army, uint32_t count, qi_run *run, qi_army *closed)
{
    assert(army->open_group >= 0);
    qi_group *groups = qi_alloc(run, army->group_count, sizeof *groups);
    if (!groups)
        return qi_run_failure(run);
    memcpy(groups, army->groups, army->group_count * sizeof *groups);
    groups[army->open_group].count = count;
    *closed = *army;
    closed->groups = groups;
    closed->open_group = -1;
    return QUTI_OK;
}

uint32_t qi_army_map_square(const qi_army *army, unsigned symmetry, uint32_t square)
{
    uint32_t files = (uint32_t)army->board.files;
    uint32_t x = symmetry & QI_SWAP ? square / files : square % files;
    uint32_t y = symmetry & QI_SWAP ? square % files : square / files;
    if (symmetry & QI_MIRROR_X)
        x = files - 1 - x;
    if (symmetry & QI_MIRROR_Y)
        y = (uint32_t)army->board.ranks - 1 - y;
    return y * files + x;
}

static bool keeps_walls(const qi_army *army, unsigned symmetry)
{
    const uint8_t *walls = army->board.walls;
    for (uint32_t square = 0; walls && square < army->area; square++) {
        if (!(walls[square / 8] >> square % 8 & 1))
            continue;
        uint32_t image = qi_army_map_square(army, symmetry, square);
        if (!(walls[image / 8] >> image % 8 & 1))
            return false;
    }
    return true;
}

static bool keeps_group(const qi_army *army, const qi_group *group, unsigned symmetry)
{
    /* A symmetry keeps or swaps the colours of all squares together, so one square tells. */
    uint32_t sample = group->where == QI_ON_SQUARE ? group->square : 0;
    if (fits_where(army, group, sample) !=
        fits_where(army, group, qi_army_map_square(army, symmetry, sample)))
        return false;
    if (qi_board_confines(&army->board, group->piece))
        for (uint32_t square = 0; square < army->area; square++)
            if (in_zone(army, group, square) !=
                in_zone(army, group, qi_army_map_square(army, symmetry, square)))
                return false;
    qi_moves image;
    qi_moves_map(&image, &group->piece->moves[group->side], symmetry);
    return qi_moves_equal(&image, &group->piece->moves[group->side]);
}

unsigned qi_army_symmetries(const qi_army *army)
{
    unsigned kept = 1;
    unsigned candidates = army->board.files == army->board.ranks ? QI_SYMMETRIES : QI_SWAP;
    for (unsigned symmetry = 1; symmetry < candidates; symmetry++) {
        bool keeps = keeps_walls(army, symmetry);
        for (size_t g = 0; keeps && g < army->group_count; g++)
            keeps = keeps_group(army, &army->groups[g], symmetry);
        kept |= (unsigned)keeps << symmetry;
    }
    return kept;
}
