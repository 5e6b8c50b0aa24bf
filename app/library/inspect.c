/* kl_inspect(): the surface in the middle of a view, and the lamps that reach that point of it. */
#include "app/library/handles.h"
#include "data/math/angles.h"
#include "data/world/collision/ray_cast.h"

enum { BLEND_BITS = 8 };

/* What one lamp gives to a point, in its brightest channel, where LIGHT_PLAIN is plain. */
typedef struct LampShare {
    const Lamp *lamp;  /* for bounced light, any of the LAMP_BOUNCEs */
    int64_t now, full; /* as in a kl_lamp_share, with BLEND_BITS of fraction */
} LampShare;

typedef struct LampShares {
    LampShare each[KL_SHARE_LIMIT + 1]; /* the last makes room for the next */
    int32_t count;
} LampShares;

static int32_t stored_strength(const Level *level, const Kin *kin, int32_t column, int32_t row)
{
    column -= kin->column;
    row -= kin->row;
    if (column < 0 || column >= kin->columns || row < 0 || row >= kin->rows)
        return 0;
    return level->strengths[kin->first_strength + (uint32_t)(row * kin->columns + column)];
}

/* A KIN entry's strength at the hit, blended from four samples or nodes, with BLEND_BITS of
 * fraction. */
static int32_t strength_at(const Level *level, const Kin *kin, const RayHit *hit)
{
    const int32_t samples[] = {surface_sample_columns(hit->surface),
                               surface_sample_rows(hit->surface)};
    int32_t first[2], past[2];
    for (int i = 0; i < 2; i++) {
        int32_t place = hit->texel[i] >> (16 - BLEND_BITS + hit->surface->light_shift);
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

static bool is_stronger(const LampShare *a, const LampShare *b)
{
    return a->now != b->now ? wide_abs(a->now) > wide_abs(b->now)
                            : wide_abs(a->full) > wide_abs(b->full);
}

/* Inserts a lamp's share, keeping the list in order of strength. */
static void add_share(LampShares *shares, LampShare share)
{
    LampShare *slot = shares->each;
    while (slot < shares->each + shares->count && slot->lamp != share.lamp &&
           (slot->lamp->kind != LAMP_BOUNCE || share.lamp->kind != LAMP_BOUNCE))
        slot++;
    if (slot < shares->each + shares->count) {
        share.now += slot->now;
        share.full += slot->full;
    } else {
        shares->count = int_min(shares->count + 1, KL_SHARE_LIMIT);
    }
    for (; slot > shares->each && is_stronger(&share, slot - 1); slot--)
        slot[0] = slot[-1];
    *slot = share;
}

static int32_t whole(int64_t amount)
{
    return wide_saturate((amount + (1 << BLEND_BITS) / 2) >> BLEND_BITS);
}

/* Adds the light of one KIN entry to the shares. The suns of other hours are left out. */
static void add_kin(LampShares *shares, const Level *level, const Lightmaps *lightmaps,
                    const Kin *kin, const RayHit *hit)
{
    const Lamp *lamp = &level->lamps[kin->lamp];
    int64_t strength = strength_at(level, kin, hit);
    LampColour weight = lightmaps_weight(lightmaps, kin);
    LampShare share = {
        lamp, .now = strength * (kin->is_coarse ? NODE_STEP * NODE_STEP : 1) *
                         brightest(weight.channel[0], weight.channel[1], weight.channel[2]) >>
                     TOTAL_FRACTION_BITS};
    share.full = strength * kin->gain *
                 brightest(lamp->colour[0], lamp->colour[1], lamp->colour[2]) /
                 (KIN_GAIN_ONE * COLOUR_ONE);
    if (share.now || (whole(share.full) && !lamp->hour && lamp->kind != LAMP_BOUNCE))
        add_share(shares, share);
}

static void list_lamps(kl_inspection *inspection, const kl_world *world, const RayHit *hit)
{
    const Level *level = world->world->level;
    LampShares shares = {0};
    for (uint32_t i = 0; i < hit->surface->kin_count; i++)
        add_kin(&shares, level, world->lightmaps, &level->kins[hit->surface->first_kin + i], hit);
    inspection->share_count = shares.count;
    for (int32_t i = 0; i < shares.count; i++)
        inspection->shares[i] =
            (kl_lamp_share){(int32_t)(shares.each[i].lamp - level->lamps),
                            whole(shares.each[i].now), whole(shares.each[i].full)};
}

kl_status kl_inspect(kl_world *world, const kl_view *view, kl_inspection *inspection)
{
    if (!world || !view || !inspection)
        return world_refuse(world, "inspecting takes a view, and somewhere to put the result");
    const Level *level = world->world->level;
    ResolvedView resolved;
    view_resolve(&resolved, world, view);
    const Fixed16 *positions = resolved.view.mover_positions;
    const Ray ray = {view_confine_position(resolved.view.pose.position),
                     angle_direction(view->eye.yaw, view->eye.pitch),
                     .length = FIXED16(LEVEL_EXTENT)};
    const RayHit hit = ray_cast(level, positions ? world->world->mover_poses : NULL, ray);
    *inspection = (kl_inspection){.hit = {.mover = KL_NONE, .name = ""}};
    if (!hit.surface)
        return KL_OK;
    inspection->hit = hit_from_ray(level, &hit, positions);
    inspection->takes_light = hit.surface->kind == SURFACE_LIT;
    lightmaps_follow_movers(world->lightmaps, &resolved.view);
    if (inspection->takes_light)
        list_lamps(inspection, world, &hit);
    return KL_OK;
}
