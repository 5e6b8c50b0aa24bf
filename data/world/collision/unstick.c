/* Tries the points of a lattice around the body, in cubic shells from the inside out. The lattice
 * is finest at its middle. */
#include "data/world/collision/unstick.h"

#include "data/level/level_check.h"

static const Fixed16 SHELLS[] = {0,           FIXED16(0.125), FIXED16(2),  FIXED16(8),
                                 FIXED16(12), FIXED16(16),    FIXED16(24), FIXED16(32),
                                 FIXED16(48), FIXED16(64),    FIXED16(96)};

static Fixed16 lattice(int32_t index)
{
    return index < 0 ? -SHELLS[-index] : SHELLS[index];
}

static bool fits(const TraceContext *trace, Vector position)
{
    const Level *level = trace->level;
    return check_position(position) &&
           (!level->header->sealed || level_cell_at(level, position) != NO_NODE) &&
           sweep_is_clear(trace, position);
}

/* Finds the shortest offset in a shell at which the body fits. Of equals, it takes the highest. */
static bool search_shell(const TraceContext *trace, Vector position, int32_t shell, Vector *best)
{
    int64_t least = INT64_MAX;
    for (int32_t z = shell; z >= -shell; z--)
        for (int32_t y = -shell; y <= shell; y++) {
            bool on_a_face = int_abs(z) == shell || int_abs(y) == shell;
            for (int32_t x = -shell; x <= shell; x += on_a_face ? 1 : 2 * shell) {
                Vector offset = vector_make(lattice(x), lattice(y), lattice(z));
                int64_t square = vector_dot(offset, offset);
                if (square < least && fits(trace, vector_add(position, offset))) {
                    least = square;
                    *best = offset;
                }
            }
        }
    return least != INT64_MAX;
}

/* Moves by `offset`, and then back along each axis as far as the walls allow. */
static Vector close_in(const TraceContext *trace, Vector position, Vector offset)
{
    position = vector_add(position, offset);
    for (int i = 0; i < 3; i++) {
        Vector back = {0};
        back.axis[i] = -offset.axis[i];
        Vector nearer = sweep(trace, position, back).end;
        if (fits(trace, nearer))
            position = nearer;
    }
    return position;
}

bool unstick(const TraceContext *trace, Vector *position)
{
    for (int32_t shell = 1; shell < (int32_t)(sizeof SHELLS / sizeof *SHELLS); shell++) {
        Vector offset = {0};
        if (search_shell(trace, *position, shell, &offset)) {
            *position = close_in(trace, *position, offset);
            return true;
        }
    }
    return false;
}
