#include "data/bake/light/trace/moving_occluders.h"

/* In units. A mover that travels less than LEAST_TRAVEL is lit in one pose. If it is also no longer
 * than BUTTON_SIZE, it casts no shadow. */
enum { LEAST_TRAVEL = 16, BUTTON_SIZE = 64 };

/* Brushes are grown by this many units, so that no ray slips between two that touch. */
#define SKIN 0.02
/* The margin for bounding boxes, since SKIN moves a sharp corner farther. */
#define CORNER_SKIN 0.25

/* Adds mover `index` if it casts a shadow. Takes ownership of `brushes`, an stb_ds array. */
static void add_occluder(MovingOccluders *moving, int index, const SceneBrush **brushes,
                         Report *report)
{
    const SceneMover *mover = &moving->scene->movers[index];
    Bounds shut = bounds_empty(), swept = shut;
    FOR_EACH (brush, brushes) {
        bounds_include(&shut, (*brush)->bounds.low);
        bounds_include(&shut, (*brush)->bounds.high);
    }
    MovingOccluder occluder = {.mover = index, .brushes = brushes};
    for (int stop = 0; stop < GATE_STOPS; stop++) {
        Point offset = occluder.offsets[stop] =
            scene_mover_offset(mover, stop / (GATE_STOPS - 1.0));
        occluder.travels |= point_length(offset) >= LEAST_TRAVEL;
        bounds_include(&swept, point_add(shut.low, offset));
        bounds_include(&swept, point_add(shut.high, offset));
    }
    const Point skin = {{SKIN, SKIN, SKIN}}, size = point_subtract(shut.high, shut.low);
    occluder.low = float3_of(point_subtract(swept.low, skin));
    occluder.high = float3_of(point_add(swept.high, skin));

    bool is_button = mover->kind != MOVER_GLASS && !occluder.travels &&
                     fmax(size.x, fmax(size.y, size.z)) <= BUTTON_SIZE;
    bool matters = brushes && mover->kind != MOVER_STILL && !is_button;
    if (matters && COUNT(moving->all) < MOVING_OCCLUDER_LIMIT) {
        arrput(moving->all, occluder);
        moving->of_mover[index] = COUNT(moving->all);
    } else {
        if (matters)
            report_warning(report, moving->scene->path, 0,
                           "a mover casts no shadow, since only the first %d do",
                           MOVING_OCCLUDER_LIMIT);
        arrfree(brushes);
    }
}

/* Whether a mover's brush casts a shadow. A lone side has no inside for a ray to cross. */
static bool stops_light(const SceneBrush *brush)
{
    return brush->role != ROLE_LIQUID && brush->role != ROLE_CLIP && COUNT(brush->sides) > 1 &&
           scene_channels(brush->shading.channels) & 1;
}

static int bin_of(float coordinate)
{
    return (int)lesser(greater(coordinate / OCCLUDER_BIN_WIDTH + OCCLUDER_BIN_COUNT / 2.0F, 0),
                       OCCLUDER_BIN_COUNT - 1);
}

static void sort_into_bins(MovingOccluders *moving)
{
    for (int i = 0; i < COUNT(moving->all); i++) {
        if (i % 64 == 0)
            arrput(moving->bins, (OccluderBins){0});
        OccluderBins *bins = &arrlast(moving->bins);
        for (int axis = 0; axis < 3; axis++) {
            for (int bin = bin_of(moving->all[i].low.axis[axis]); bin < OCCLUDER_BIN_COUNT; bin++)
                bins->begun[axis][bin] |= 1ULL << i % 64;
            for (int bin = bin_of(moving->all[i].high.axis[axis]); bin >= 0; bin--)
                bins->unended[axis][bin] |= 1ULL << i % 64;
        }
    }
}

/* The index of the first moving occluder from `first` on that shares bins with a box, or -1. */
static int next_in_bins(const MovingOccluders *moving, int first, Float3 low, Float3 high)
{
    for (int word = first / 64; word < COUNT(moving->bins); word++) {
        const OccluderBins *bins = &moving->bins[word];
        uint64_t bits = word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
        for (int axis = 0; axis < 3 && bits; axis++)
            bits &= bins->begun[axis][bin_of(high.axis[axis])] &
                    bins->unended[axis][bin_of(low.axis[axis])];
        if (bits)
            return word * 64 + __builtin_ctzll(bits);
    }
    return -1;
}

MovingOccluders moving_occluders_create(const Scene *scene, const bool *has_holes, Report *report)
{
    MovingOccluders moving = {scene, has_holes, .of_mover = ZEROS_FOR(scene->movers, int)};
    const SceneBrush ***by_mover = ZEROS_FOR(scene->movers, const SceneBrush **);
    FOR_EACH (brush, scene->brushes)
        if (brush->mover != NO_MOVER && !scene->stored_lightmaps && stops_light(brush))
            arrput(by_mover[brush->mover], brush);
    for (int i = 0; i < COUNT(scene->movers); i++)
        add_occluder(&moving, i, by_mover[i], report);
    free(by_mover);
    sort_into_bins(&moving);
    return moving;
}

void moving_occluders_free(MovingOccluders *moving)
{
    FOR_EACH (occluder, moving->all)
        arrfree(occluder->brushes);
    arrfree(moving->all);
    arrfree(moving->bins);
    free(moving->of_mover);
}

static bool overlaps(Float3 low, Float3 high, Float3 other_low, Float3 other_high)
{
    bool apart = false;
    for (int i = 0; i < 3; i++)
        apart |= (low.axis[i] > other_high.axis[i]) | (high.axis[i] < other_low.axis[i]);
    return !apart;
}

bool moving_occluders_near(const MovingOccluders *moving, const Bounds *box, double margin)
{
    Point extra = point_make(margin, margin, margin);
    Float3 low = float3_of(point_subtract(box->low, extra));
    Float3 high = float3_of(point_add(box->high, extra));
    for (int i = 0; (i = next_in_bins(moving, i, low, high)) >= 0; i++)
        if (overlaps(moving->all[i].low, moving->all[i].high, low, high))
            return true;
    return false;
}

/* A ray as a segment. An end that is free may be inside a brush without that brush blocking the
 * ray. */
typedef struct ShadowSegment {
    Point from, to;
    bool start_is_free, end_is_free;
} ShadowSegment;

/* The part of a segment that is inside a brush, as shares of its length. */
typedef struct BrushCrossing {
    double enters, leaves;
} BrushCrossing;

static bool is_hole(const MovingOccluders *moving, const SceneSide *side, Point point)
{
    return side->kind != SIDE_KIND_HIDDEN && side->kind != SIDE_KIND_SKY &&
           moving->has_holes[side->texture] &&
           tracer_is_clear_at(&moving->scene->textures[side->texture], side->mapping, point);
}

/* Clips a segment to a brush. Returns whether the brush blocks it, and if so sets `crossing`. */
static bool crosses(const MovingOccluders *moving, const SceneBrush *brush,
                    const ShadowSegment *segment, BrushCrossing *crossing)
{
    BrushCrossing part = {0, 1};
    const SceneSide *entry = NULL;
    double start_height = -INFINITY, end_height = -INFINITY;
    FOR_EACH (side, brush->sides) {
        double start = linear_at(&side->plane, segment->from) - SKIN;
        double end = linear_at(&side->plane, segment->to) - SKIN;
        if (start > 0 && end > 0)
            return false;
        start_height = start > start_height ? start : start_height;
        end_height = end > end_height ? end : end_height;
        if (start > 0 && start > part.enters * (start - end)) {
            part.enters = start / (start - end);
            entry = side;
        } else if (end > 0 && start > part.leaves * (start - end)) {
            part.leaves = start / (start - end);
        }
    }
    *crossing = part;
    Point direction = point_subtract(segment->to, segment->from);
    return part.enters <= part.leaves && !(segment->start_is_free && start_height <= 0) &&
           !(segment->end_is_free && end_height <= 0) &&
           !(entry && is_hole(moving, entry, point_along(segment->from, direction, part.enters)));
}

/* Adds a crossing, joined with those that it touches. Returns the new count. */
static int add_crossing(BrushCrossing *crossings, int count, BrushCrossing added)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (crossings[i].leaves < added.enters || crossings[i].enters > added.leaves)
            crossings[kept++] = crossings[i];
        else
            added = (BrushCrossing){fmin(crossings[i].enters, added.enters),
                                    fmax(crossings[i].leaves, added.leaves)};
    }
    crossings[kept] = added;
    return kept + 1;
}

/* The path through one glass mover: a step for each pane crossed. Brushes that touch are one
 * pane. */
static GatePath through_panes(const MovingOccluders *moving, int number,
                              const ShadowSegment *segment)
{
    /* Many more than a path has steps, since later brushes may join crossings together. */
    enum { CROSSING_LIMIT = 64 };
    BrushCrossing crossings[CROSSING_LIMIT], crossing;
    int count = 0;
    FOR_EACH (brush, moving->all[number - 1].brushes)
        if (count < CROSSING_LIMIT && crosses(moving, *brush, segment, &crossing))
            count = add_crossing(crossings, count, crossing);
    GatePath path = PATH_OPEN;
    for (int i = 0; i < count; i++)
        path = gate_path_join(path, gate_path_step(number, ALL_STOPS));
    return path;
}

/* A packet made ready for the slab test against boxes. The loops over it have no branches, so that
 * they are vectorised. */
typedef struct PacketSlabs {
    const RayPacket *packet;
    float inverse_direction[3][PACKET_SIZE], length[PACKET_SIZE];
    Float3 low, high; /* the box around all its rays */
} PacketSlabs;

static void find_slabs(const RayPacket *packet, PacketSlabs *slabs)
{
    slabs->packet = packet;
    for (int ray = 0; ray < PACKET_SIZE; ray++)
        slabs->length[ray] = ray < packet->count ? packet->length[ray] : -1;
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY, high = -INFINITY;
#pragma omp simd reduction(min : low) reduction(max : high)
        for (int ray = 0; ray < PACKET_SIZE; ray++) {
            float from = packet->from[axis][ray], direction = packet->direction[axis][ray];
            float to = from + direction * slabs->length[ray];
            low = lesser(low, slabs->length[ray] < 0 ? INFINITY : lesser(from, to));
            high = greater(high, slabs->length[ray] < 0 ? -INFINITY : greater(from, to));
            slabs->inverse_direction[axis][ray] = 1 / (direction == 0 ? 1e-20F : direction);
        }
        slabs->low.axis[axis] = low;
        slabs->high.axis[axis] = high;
    }
}

/* 1 << ray, as a table, since SSE2 cannot shift each lane by its own count. */
static const unsigned RAY_MASKS[PACKET_SIZE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

/* The slab test: gives a bit for each ray that meets a box. */
static unsigned find_near(const PacketSlabs *slabs, Float3 box_low, Float3 box_high)
{
    unsigned near = 0;
    for (int ray = 0; ray < PACKET_SIZE; ray++) {
        float enters = 0, leaves = slabs->length[ray];
        for (int axis = 0; axis < 3; axis++) {
            float from = slabs->packet->from[axis][ray],
                  inverse_direction = slabs->inverse_direction[axis][ray];
            float low = (box_low.axis[axis] - from) * inverse_direction;
            float high = (box_high.axis[axis] - from) * inverse_direction;
            enters = greater(enters, lesser(low, high));
            leaves = lesser(leaves, greater(low, high));
        }
        near |= -(unsigned)(enters <= leaves) & RAY_MASKS[ray];
    }
    return near;
}

static int take_ray(unsigned *rays)
{
    int ray = __builtin_ctz(*rays);
    *rays &= *rays - 1;
    return ray;
}

/* Which of `rays` the moving occluder blocks while it is at a stop. */
static unsigned find_blocked(const MovingOccluders *moving, const MovingOccluder *occluder,
                             int stop, const PacketSlabs *slabs, const ShadowSegment *segments,
                             unsigned rays)
{
    const Point margin = {{CORNER_SKIN, CORNER_SKIN, CORNER_SKIN}},
                offset = occluder->offsets[stop];
    unsigned blocked = 0;
    for (int i = 0; i < COUNT(occluder->brushes) && blocked != rays; i++) {
        const SceneBrush *brush = occluder->brushes[i];
        Float3 low = float3_of(point_add(brush->bounds.low, point_subtract(offset, margin)));
        Float3 high = float3_of(point_add(brush->bounds.high, point_add(offset, margin)));
        if (!overlaps(low, high, slabs->low, slabs->high))
            continue;
        for (unsigned left = find_near(slabs, low, high) & rays & ~blocked; left;) {
            int ray = take_ray(&left);
            ShadowSegment segment = segments[ray];
            segment.from = point_subtract(segment.from, offset);
            segment.to = point_subtract(segment.to, offset);
            blocked |= crosses(moving, brush, &segment, &(BrushCrossing){0}) << ray;
        }
    }
    return blocked;
}

/* Gives the step that each of `rays` takes through one moving occluder. */
static void find_steps(const MovingOccluders *moving, int number, OwnMover own_mover,
                       const PacketSlabs *slabs, const ShadowSegment *segments, unsigned rays,
                       GatePath steps[PACKET_SIZE])
{
    const MovingOccluder *occluder = &moving->all[number - 1];
    bool is_own = number == own_mover.occluder;
    if (moving->scene->movers[occluder->mover].kind == MOVER_GLASS) {
        for (unsigned left = rays; left;) {
            int ray = take_ray(&left);
            steps[ray] = is_own ? PATH_OPEN : through_panes(moving, number, &segments[ray]);
        }
        return;
    }
    unsigned blocked[GATE_STOPS] = {0};
    for (int stop = 0; stop < GATE_STOPS; stop++)
        if (!is_own || stop == own_mover.stop)
            blocked[stop] = find_blocked(moving, occluder, stop, slabs, segments, rays);
    for (unsigned left = rays; left;) {
        int ray = take_ray(&left);
        unsigned stops = 0;
        for (int stop = 0; stop < GATE_STOPS; stop++)
            stops |= (~blocked[stop] >> ray & 1) << stop;
        steps[ray] = stops == ALL_STOPS ? PATH_OPEN
                     : is_own           ? PATH_BLOCKED
                                        : gate_path_step(number, stops);
    }
}

bool moving_occluders_trace(const MovingOccluders *moving, OwnMover own_mover,
                            const RayPacket *packet, RayEnd end, GatePath paths[PACKET_SIZE])
{
    for (int ray = 0; ray < packet->count; ray++)
        paths[ray] = packet->length[ray] < 0 ? PATH_BLOCKED : PATH_OPEN;
    if (!moving->all)
        return false;
    PacketSlabs slabs;
    find_slabs(packet, &slabs);
    bool meets = false;
    for (int i = 0; (i = next_in_bins(moving, i, slabs.low, slabs.high)) >= 0; i++) {
        const MovingOccluder *occluder = &moving->all[i];
        unsigned rays = overlaps(occluder->low, occluder->high, slabs.low, slabs.high)
                            ? find_near(&slabs, occluder->low, occluder->high)
                            : 0;
        if (!rays)
            continue;
        ShadowSegment segments[PACKET_SIZE];
        for (unsigned left = rays; left;) {
            int ray = take_ray(&left);
            segments[ray] =
                (ShadowSegment){point_of(packet_point(packet, ray, 0)),
                                point_of(packet_point(packet, ray, packet->length[ray])),
                                i + 1 == own_mover.occluder, end == RAY_END_FREE};
        }
        GatePath steps[PACKET_SIZE];
        find_steps(moving, i + 1, own_mover, &slabs, segments, rays, steps);
        while (rays) {
            int ray = take_ray(&rays);
            paths[ray] =
                steps[ray] == PATH_OPEN ? paths[ray] : gate_path_join(paths[ray], steps[ray]);
            meets |= steps[ray] != PATH_OPEN;
        }
    }
    return meets;
}
