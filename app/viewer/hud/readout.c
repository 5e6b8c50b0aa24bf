#include "app/viewer/hud/readout.h"

#include "app/viewer/state.h"
#include "data/math/angles.h"
#include "data/world/collision/ray_cast.h"

enum { BLEND_BITS = 8, NUMBER_WIDTH = 5 };

/* What one lamp gives to a point, in its brightest channel, where LIGHT_PLAIN is plain. */
typedef struct Share {
    const Lamp *lamp; /* for bounced light, any of the LAMP_BOUNCEs */
    int64_t now,
        full; /* with BLEND_BITS of fraction; `full` is with it on and no door in the way */
} Share;

typedef struct Shares {
    Share each[READOUT_LAMP_LIMIT + 1]; /* the last makes room for the next */
    int32_t count;
} Shares;

static int32_t stored_strength(const Level *level, const Kin *kin, int32_t column, int32_t row)
{
    column -= kin->column;
    row -= kin->row;
    if (column < 0 || column >= kin->columns || row < 0 || row >= kin->rows)
        return 0;
    return level->strengths[kin->first_strength + (uint32_t)(row * kin->columns + column)];
}

/* Blended between the four samples or nodes around the aim, with BLEND_BITS of fraction. */
static int32_t strength_at(const Level *level, const Kin *kin, const RayHit *aim)
{
    const int32_t samples[] = {surface_sample_columns(aim->surface),
                               surface_sample_rows(aim->surface)};
    int32_t first[2], past[2];
    for (int i = 0; i < 2; i++) {
        int32_t place = aim->texel[i] >> (16 - BLEND_BITS + aim->surface->light_shift);
        int32_t step = kin->is_coarse ? NODE_STEP : 1;
        first[i] = (place >> BLEND_BITS) / step;
        past[i] = (place - (first[i] * step << BLEND_BITS)) /
                  int_min(step, samples[i] - 1 - first[i] * step);
    }
    int32_t sum = 0;
    for (int32_t down = 0; down < 2; down++)
        for (int32_t across = 0; across < 2; across++)
            sum += stored_strength(level, kin, first[0] + across, first[1] + down) *
                   (across ? past[0] : (1 << BLEND_BITS) - past[0]) *
                   (down ? past[1] : (1 << BLEND_BITS) - past[1]);
    return sum >> BLEND_BITS;
}

static int32_t brightest(int32_t red, int32_t green, int32_t blue)
{
    int32_t most = int_max(red, int_max(green, blue)), least = int_min(red, int_min(green, blue));
    return most + (int64_t)least < 0 ? least : most;
}

static bool is_stronger(const Share *a, const Share *b)
{
    return a->now != b->now ? wide_abs(a->now) > wide_abs(b->now)
                            : wide_abs(a->full) > wide_abs(b->full);
}

/* Keeps them in order of strength. */
static void add_share(Shares *shares, Share share)
{
    Share *slot = shares->each;
    while (slot < shares->each + shares->count && slot->lamp != share.lamp &&
           (slot->lamp->kind != LAMP_BOUNCE || share.lamp->kind != LAMP_BOUNCE))
        slot++;
    if (slot < shares->each + shares->count) {
        share.now += slot->now;
        share.full += slot->full;
    } else {
        shares->count = int_min(shares->count + 1, READOUT_LAMP_LIMIT);
    }
    for (; slot > shares->each && is_stronger(&share, slot - 1); slot--)
        slot[0] = slot[-1];
    *slot = share;
}

static int32_t whole(int64_t amount)
{
    return wide_saturate((amount + (1 << BLEND_BITS) / 2) >> BLEND_BITS);
}

/* The suns of other hours are left out. */
static void add_kin(Shares *shares, const Level *level, const Lightmaps *lamps, const Kin *kin,
                    const RayHit *aim)
{
    const Lamp *lamp = &level->lamps[kin->lamp];
    int64_t strength = strength_at(level, kin, aim);
    LampColour weight = lightmaps_weight(lamps, kin);
    Share share = {lamp,
                   .now = strength * (kin->is_coarse ? NODE_STEP * NODE_STEP : 1) *
                              brightest(weight.channel[0], weight.channel[1], weight.channel[2]) >>
                          TOTAL_FRACTION_BITS};
    share.full = strength * kin->gain *
                 brightest(lamp->colour[0], lamp->colour[1], lamp->colour[2]) /
                 (KIN_GAIN_ONE * COLOUR_ONE);
    if (share.now || (whole(share.full) && !lamp->hour && lamp->kind != LAMP_BOUNCE))
        add_share(shares, share);
}

static void write_label(Writer *writer, uint32_t index, const char *name)
{
    text_write(writer, "#");
    text_write_whole(writer, index + 1);
    text_write(writer, *name ? " " : "");
    text_write(writer, name);
}

static void write_share(Writer *writer, const Level *level, const Share *share)
{
    static const char *const KINDS[LAMP_KIND_COUNT] = {[LAMP_POINT] = "",
                                                       [LAMP_SUN] = " (sun)",
                                                       [LAMP_SKY] = " (sky)",
                                                       [LAMP_AMBIENT] = " (ambient)"};
    text_write_padded(writer, whole(share->now), NUMBER_WIDTH, ' ');
    if (share->lamp->kind == LAMP_BOUNCE) {
        text_write(writer, "       bounced\n");
        return;
    }
    text_write_padded(writer, whole(share->full), NUMBER_WIDTH, ' ');
    text_write(writer, "  ");
    write_label(writer, (uint32_t)(share->lamp - level->lamps), level->names + share->lamp->name);
    text_write(writer, KINDS[share->lamp->kind]);
    text_write(writer, "\n");
}

static void write_lamps(Writer *writer, const Level *level, const Lightmaps *lamps,
                        const RayHit *aim, int32_t limit)
{
    Shares shares = {0};
    for (uint32_t i = 0; i < aim->surface->kin_count; i++)
        add_kin(&shares, level, lamps, &level->kins[aim->surface->first_kin + i], aim);
    text_write(writer, shares.count ? "  now full  lamp\n" : "no lamp reaches it\n");
    for (int32_t i = 0; i < int_min(shares.count, limit); i++)
        write_share(writer, level, &shares.each[i]);
    if (shares.count > limit)
        text_write(writer, "and weaker ones\n");
}

static void write_place(Writer *writer, const Level *level, const RayHit *aim)
{
    const Surface *surface = aim->surface;
    int32_t cell =
        level_cell_at(level, vector_add(aim->point, vector_scale(surface->normal, 1, 16)));
    text_write(writer, cell == NO_NODE ? "no cell" : "cell ");
    if (cell != NO_NODE)
        text_write_whole(writer, (uint32_t)cell);
    text_write(writer, "\nat");
    for (int i = 0; i < 3; i++) {
        text_write(writer, " ");
        text_write_padded(writer, (aim->point.axis[i] + FIXED16_ONE / 2) >> 16, 0, ' ');
    }
    text_write(writer, "\n");
    if (surface->mover_id) {
        text_write(writer, "mover ");
        write_label(writer, surface->mover_id - 1,
                    level->names + level->movers[surface->mover_id - 1].name);
        text_write(writer, "\n");
    }
}

void readout_write(Writer *writer, const Game *game, const View *view, int32_t lamp_limit)
{
    const Level *level = game->level;
    Ray line = {view->pose.position, angle_direction(view->pose.yaw, view->pose.pitch),
                .length = FIXED16(LEVEL_EXTENT)};
    RayHit aim = ray_cast(level, view->mover_positions ? game->doors.mover_poses : NULL, line);
    if (!aim.surface || aim.surface->kind > SURFACE_UNSHADED) {
        text_write(writer, aim.surface ? "sky\n" : "no surface\n");
        return;
    }
    const Texture *texture =
        &level->textures[level_surface_texture(level, aim.surface, view->mover_positions)];
    text_write(writer, "texture ");
    text_write(writer, level->names + texture->name);
    text_write(writer, "\n");
    write_place(writer, level, &aim);
    lightmaps_follow_movers(game->lamps, view);
    if (aim.surface->kind == SURFACE_LIT)
        write_lamps(writer, level, game->lamps, &aim, lamp_limit);
    else
        text_write(writer, "it takes no light\n");
}
