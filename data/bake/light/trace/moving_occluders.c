#include "data/bake/light/trace/moving_occluders.h"

/* A mover that travels less than this is lit in one place, and if it is small casts no shadow. */
enum { LEAST_TRAVEL = 16, BUTTON_SIZE = 64 };

/* Brushes are grown by this, so that no ray slips between two that touch. */
#define SKIN 0.02
#define CORNER_SKIN 0.25 /* a sharp corner grows by more */

/* Takes `brushes`, an stb_ds array. */
static void add_barrier(Barriers *barriers, int index, const SceneBrush **brushes, Report *report)
{
    const SceneMover *mover = &barriers->scene->movers[index];
    Bounds shut = bounds_empty(), swept = shut;
    FOR_EACH (brush, brushes) {
        bounds_include(&shut, (*brush)->bounds.low);
        bounds_include(&shut, (*brush)->bounds.high);
    }
    Barrier barrier = {.mover = index, .brushes = brushes};
    for (int stop = 0; stop < GATE_STOPS; stop++) {
        Point offset = barrier.offsets[stop] = scene_mover_offset(mover, stop / (GATE_STOPS - 1.0));
        barrier.travels |= point_length(offset) >= LEAST_TRAVEL;
        bounds_include(&swept, point_add(shut.low, offset));
        bounds_include(&swept, point_add(shut.high, offset));
    }
    const Point skin = {{SKIN, SKIN, SKIN}}, size = point_subtract(shut.high, shut.low);
    barrier.low = float3_of(point_subtract(swept.low, skin));
    barrier.high = float3_of(point_add(swept.high, skin));

    bool is_button = mover->kind != MOVER_GLASS && !barrier.travels &&
                     fmax(size.x, fmax(size.y, size.z)) <= BUTTON_SIZE;
    bool matters = brushes && mover->kind != MOVER_STILL && !is_button;
    if (matters && COUNT(barriers->all) < BARRIER_LIMIT) {
        arrput(barriers->all, barrier);
        barriers->of_mover[index] = COUNT(barriers->all);
    } else {
        if (matters)
            report_warning(report, barriers->scene->path, 0,
                           "a mover casts no shadow, since only the first %d do", BARRIER_LIMIT);
        arrfree(brushes);
    }
}

/* A lone side has no inside to cross. */
static bool stops_light(const SceneBrush *brush)
{
    return brush->role != ROLE_LIQUID && brush->role != ROLE_CLIP && COUNT(brush->sides) > 1 &&
           scene_channels(brush->shading.channels) & 1;
}

static int band_of(float coordinate)
{
    return (int)lesser(greater(coordinate / BAND_WIDTH + BAND_COUNT / 2.0F, 0), BAND_COUNT - 1);
}

static void sort_into_bands(Barriers *barriers)
{
    for (int i = 0; i < COUNT(barriers->all); i++) {
        if (i % 64 == 0)
            arrput(barriers->bands, (Bands){0});
        Bands *bands = &arrlast(barriers->bands);
        for (int axis = 0; axis < 3; axis++) {
            for (int band = band_of(barriers->all[i].low.axis[axis]); band < BAND_COUNT; band++)
                bands->begun[axis][band] |= 1ULL << i % 64;
            for (int band = band_of(barriers->all[i].high.axis[axis]); band >= 0; band--)
                bands->unended[axis][band] |= 1ULL << i % 64;
        }
    }
}

/* The index of the first barrier from `first` on that shares bands with a box, or -1. */
static int next_in_bands(const Barriers *barriers, int first, Float3 low, Float3 high)
{
    for (int word = first / 64; word < COUNT(barriers->bands); word++) {
        const Bands *bands = &barriers->bands[word];
        uint64_t bits = word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
        for (int axis = 0; axis < 3 && bits; axis++)
            bits &= bands->begun[axis][band_of(high.axis[axis])] &
                    bands->unended[axis][band_of(low.axis[axis])];
        if (bits)
            return word * 64 + __builtin_ctzll(bits);
    }
    return -1;
}

Barriers barriers_create(const Scene *scene, const bool *has_holes, Report *report)
{
    Barriers barriers = {scene, has_holes, .of_mover = ZEROS_FOR(scene->movers, int)};
    const SceneBrush ***by_mover = ZEROS_FOR(scene->movers, const SceneBrush **);
    FOR_EACH (brush, scene->brushes)
        if (brush->mover != NO_MOVER && !scene->stored_lightmaps && stops_light(brush))
            arrput(by_mover[brush->mover], brush);
    for (int i = 0; i < COUNT(scene->movers); i++)
        add_barrier(&barriers, i, by_mover[i], report);
    free(by_mover);
    sort_into_bands(&barriers);
    return barriers;
}

void barriers_free(Barriers *barriers)
{
    FOR_EACH (barrier, barriers->all)
        arrfree(barrier->brushes);
    arrfree(barriers->all);
    arrfree(barriers->bands);
    free(barriers->of_mover);
}

static bool overlaps(Float3 low, Float3 high, Float3 other_low, Float3 other_high)
{
    bool apart = false;
    for (int i = 0; i < 3; i++)
        apart |= (low.axis[i] > other_high.axis[i]) | (high.axis[i] < other_low.axis[i]);
    return !apart;
}

bool barriers_near(const Barriers *barriers, const Bounds *box, double margin)
{
    Point extra = point_make(margin, margin, margin);
    Float3 low = float3_of(point_subtract(box->low, extra));
    Float3 high = float3_of(point_add(box->high, extra));
    for (int i = 0; (i = next_in_bands(barriers, i, low, high)) >= 0; i++)
        if (overlaps(barriers->all[i].low, barriers->all[i].high, low, high))
            return true;
    return false;
}

/* A ray, and which of its ends may be inside a brush without its counting. */
typedef struct Line {
    Point from, to;
    bool start_is_free, end_is_free;
} Line;

/* The part of a line that is in a brush, from 0 to 1. */
typedef struct Crossing {
    double enters, leaves;
} Crossing;

static bool is_hole(const Barriers *barriers, const SceneSide *side, Point point)
{
    return side->kind != SIDE_KIND_HIDDEN && side->kind != SIDE_KIND_SKY &&
           barriers->has_holes[side->texture] &&
           tracer_is_clear_at(&barriers->scene->textures[side->texture], side->mapping, point);
}

static bool crosses(const Barriers *barriers, const SceneBrush *brush, const Line *line,
                    Crossing *crossing)
{
    Crossing part = {0, 1};
    const SceneSide *entry = NULL;
    double start_height = -INFINITY, end_height = -INFINITY;
    FOR_EACH (side, brush->sides) {
        double start = linear_at(&side->plane, line->from) - SKIN;
        double end = linear_at(&side->plane, line->to) - SKIN;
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
    Point way = point_subtract(line->to, line->from);
    return part.enters <= part.leaves && !(line->start_is_free && start_height <= 0) &&
           !(line->end_is_free && end_height <= 0) &&
           !(entry && is_hole(barriers, entry, point_along(line->from, way, part.enters)));
}

/* Adds a crossing, joined with those that it touches. Returns the new count. */
static int add_crossing(Crossing *crossings, int count, Crossing added)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (crossings[i].leaves < added.enters || crossings[i].enters > added.leaves)
            crossings[kept++] = crossings[i];
        else
            added = (Crossing){fmin(crossings[i].enters, added.enters),
                               fmax(crossings[i].leaves, added.leaves)};
    }
    crossings[kept] = added;
    return kept + 1;
}

/* Brushes that touch are one pane. */
static Path through_panes(const Barriers *barriers, int number, const Line *line)
{
    enum {
        CROSSING_LIMIT = 64
    }; /* more than a path has steps, since later brushes may join them */
    Crossing crossings[CROSSING_LIMIT], crossing;
    int count = 0;
    FOR_EACH (brush, barriers->all[number - 1].brushes)
        if (count < CROSSING_LIMIT && crosses(barriers, *brush, line, &crossing))
            count = add_crossing(crossings, count, crossing);
    Path path = PATH_OPEN;
    for (int i = 0; i < count; i++)
        path = path_join(path, path_step(number, ALL_STOPS));
    return path;
}

/* A packet made ready for boxes. These loops have no branches, so that they are vectorised. */
typedef struct Slabs {
    const Packet *packet;
    float per_way[3][PACKET_SIZE], length[PACKET_SIZE];
    Float3 low, high; /* of all its rays */
} Slabs;

static void find_slabs(const Packet *packet, Slabs *slabs)
{
    slabs->packet = packet;
    for (int ray = 0; ray < PACKET_SIZE; ray++)
        slabs->length[ray] = ray < packet->count ? packet->length[ray] : -1;
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY, high = -INFINITY;
#pragma omp simd reduction(min : low) reduction(max : high)
        for (int ray = 0; ray < PACKET_SIZE; ray++) {
            float from = packet->from[axis][ray], way = packet->way[axis][ray];
            float to = from + way * slabs->length[ray];
            low = lesser(low, slabs->length[ray] < 0 ? INFINITY : lesser(from, to));
            high = greater(high, slabs->length[ray] < 0 ? -INFINITY : greater(from, to));
            slabs->per_way[axis][ray] = 1 / (way == 0 ? 1e-20F : way);
        }
        slabs->low.axis[axis] = low;
        slabs->high.axis[axis] = high;
    }
}

/* SSE2 cannot shift each lane by its own count. */
static const unsigned RAY_BITS[PACKET_SIZE] = {1,   2,   4,    8,    16,   32,   64,    128,
                                               256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

/* A bit for each ray that meets a box. */
static unsigned find_near(const Slabs *slabs, Float3 box_low, Float3 box_high)
{
    unsigned near = 0;
    for (int ray = 0; ray < PACKET_SIZE; ray++) {
        float enters = 0, leaves = slabs->length[ray];
        for (int axis = 0; axis < 3; axis++) {
            float from = slabs->packet->from[axis][ray], per_way = slabs->per_way[axis][ray];
            float low = (box_low.axis[axis] - from) * per_way;
            float high = (box_high.axis[axis] - from) * per_way;
            enters = greater(enters, lesser(low, high));
            leaves = lesser(leaves, greater(low, high));
        }
        near |= -(unsigned)(enters <= leaves) & RAY_BITS[ray];
    }
    return near;
}

static int take_ray(unsigned *rays)
{
    int ray = __builtin_ctz(*rays);
    *rays &= *rays - 1;
    return ray;
}

/* Which of `rays` the barrier blocks while it is at a stop. */
static unsigned find_blocked(const Barriers *barriers, const Barrier *barrier, int stop,
                             const Slabs *slabs, const Line *lines, unsigned rays)
{
    const Point margin = {{CORNER_SKIN, CORNER_SKIN, CORNER_SKIN}}, offset = barrier->offsets[stop];
    unsigned blocked = 0;
    for (int i = 0; i < COUNT(barrier->brushes) && blocked != rays; i++) {
        const SceneBrush *brush = barrier->brushes[i];
        Float3 low = float3_of(point_add(brush->bounds.low, point_subtract(offset, margin)));
        Float3 high = float3_of(point_add(brush->bounds.high, point_add(offset, margin)));
        if (!overlaps(low, high, slabs->low, slabs->high))
            continue;
        for (unsigned left = find_near(slabs, low, high) & rays & ~blocked; left;) {
            int ray = take_ray(&left);
            Line line = lines[ray];
            line.from = point_subtract(line.from, offset);
            line.to = point_subtract(line.to, offset);
            blocked |= crosses(barriers, brush, &line, &(Crossing){0}) << ray;
        }
    }
    return blocked;
}

/* Gives the step that each of `rays` takes through one barrier. */
static void find_steps(const Barriers *barriers, int number, Hold hold, const Slabs *slabs,
                       const Line *lines, unsigned rays, Path steps[PACKET_SIZE])
{
    const Barrier *barrier = &barriers->all[number - 1];
    bool is_own = number == hold.barrier;
    if (barriers->scene->movers[barrier->mover].kind == MOVER_GLASS) {
        for (unsigned left = rays; left;) {
            int ray = take_ray(&left);
            steps[ray] = is_own ? PATH_OPEN : through_panes(barriers, number, &lines[ray]);
        }
        return;
    }
    unsigned blocked[GATE_STOPS] = {0};
    for (int stop = 0; stop < GATE_STOPS; stop++)
        if (!is_own || stop == hold.stop)
            blocked[stop] = find_blocked(barriers, barrier, stop, slabs, lines, rays);
    for (unsigned left = rays; left;) {
        int ray = take_ray(&left);
        unsigned stops = 0;
        for (int stop = 0; stop < GATE_STOPS; stop++)
            stops |= (~blocked[stop] >> ray & 1) << stop;
        steps[ray] = stops == ALL_STOPS ? PATH_OPEN
                     : is_own           ? PATH_BLOCKED
                                        : path_step(number, stops);
    }
}

bool barriers_trace(const Barriers *barriers, Hold hold, const Packet *packet, RayEnd end,
                    Path paths[PACKET_SIZE])
{
    for (int ray = 0; ray < packet->count; ray++)
        paths[ray] = packet->length[ray] < 0 ? PATH_BLOCKED : PATH_OPEN;
    if (!barriers->all)
        return false;
    Slabs slabs;
    find_slabs(packet, &slabs);
    bool meets = false;
    for (int i = 0; (i = next_in_bands(barriers, i, slabs.low, slabs.high)) >= 0; i++) {
        const Barrier *barrier = &barriers->all[i];
        unsigned rays = overlaps(barrier->low, barrier->high, slabs.low, slabs.high)
                            ? find_near(&slabs, barrier->low, barrier->high)
                            : 0;
        if (!rays)
            continue;
        Line lines[PACKET_SIZE];
        for (unsigned left = rays; left;) {
            int ray = take_ray(&left);
            lines[ray] = (Line){point_of(packet_point(packet, ray, 0)),
                                point_of(packet_point(packet, ray, packet->length[ray])),
                                i + 1 == hold.barrier, end == END_FREE};
        }
        Path steps[PACKET_SIZE];
        find_steps(barriers, i + 1, hold, &slabs, lines, rays, steps);
        while (rays) {
            int ray = take_ray(&rays);
            paths[ray] = steps[ray] == PATH_OPEN ? paths[ray] : path_join(paths[ray], steps[ray]);
            meets |= steps[ray] != PATH_OPEN;
        }
    }
    return meets;
}
