#include "data/bake/light/barriers.h"

/* A mover that travels less than this is lit in one place, and if it is small casts no shadow. */
enum { LEAST_TRAVEL = 16, BUTTON_SIZE = 64 };

/* Brushes are grown by this, so that no ray slips between two that touch. */
#define SKIN 0.02

/* Takes `brushes`, an stb_ds array. */
static void add_barrier(Barriers *barriers, int index, const SceneBrush **brushes)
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
        barriers->left_out += matters;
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

Barriers barriers_create(const Scene *scene, const bool *has_holes)
{
    Barriers barriers = {scene, has_holes, .of_mover = ZEROS_FOR(scene->movers, int)};
    const SceneBrush ***by_mover = ZEROS_FOR(scene->movers, const SceneBrush **);
    FOR_EACH (brush, scene->brushes)
        if (brush->mover != NO_MOVER && !scene->stored_lights && stops_light(brush))
            arrput(by_mover[brush->mover], brush);
    for (int i = 0; i < COUNT(scene->movers); i++)
        add_barrier(&barriers, i, by_mover[i]);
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

static bool overlaps(const Barrier *barrier, Float3 low, Float3 high)
{
    bool apart = false;
    for (int i = 0; i < 3; i++)
        apart |= (low.axis[i] > barrier->high.axis[i]) | (high.axis[i] < barrier->low.axis[i]);
    return !apart;
}

bool barriers_near(const Barriers *barriers, const Bounds *box, double margin)
{
    Point extra = point_make(margin, margin, margin);
    Float3 low = float3_of(point_subtract(box->low, extra));
    Float3 high = float3_of(point_add(box->high, extra));
    for (int i = 0; (i = next_in_bands(barriers, i, low, high)) >= 0; i++)
        if (overlaps(&barriers->all[i], low, high))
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
    return side->look != LOOK_HIDDEN && side->look != LOOK_SKY &&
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

/* Brushes that touch are one pane. */
static Path through_panes(const Barriers *barriers, int number, const Line *line)
{
    enum { CROSSING_LIMIT = 16 };
    Crossing crossings[CROSSING_LIMIT];
    int count = 0;
    FOR_EACH (brush, barriers->all[number - 1].brushes)
        count += count < CROSSING_LIMIT && crosses(barriers, *brush, line, &crossings[count]);
    Path path = PATH_OPEN;
    for (int i = 0; i < count; i++) {
        bool is_first = true;
        for (int j = 0; j < count; j++)
            is_first &= !((crossings[j].enters < crossings[i].enters ||
                           (crossings[j].enters == crossings[i].enters && j < i)) &&
                          crossings[j].leaves >= crossings[i].enters);
        path = is_first ? path_join(path, path_step(number, ALL_STOPS)) : path;
    }
    return path;
}

static bool blocks_at(const Barriers *barriers, const Barrier *barrier, Line line, int stop)
{
    line.from = point_subtract(line.from, barrier->offsets[stop]);
    line.to = point_subtract(line.to, barrier->offsets[stop]);
    Crossing crossing;
    FOR_EACH (brush, barrier->brushes)
        if (crosses(barriers, *brush, &line, &crossing))
            return true;
    return false;
}

static Path through(const Barriers *barriers, int number, Hold hold, Line line)
{
    const Barrier *barrier = &barriers->all[number - 1];
    line.start_is_free = number == hold.barrier;
    if (barriers->scene->movers[barrier->mover].kind == MOVER_GLASS)
        return number == hold.barrier ? PATH_OPEN : through_panes(barriers, number, &line);
    if (number == hold.barrier)
        return blocks_at(barriers, barrier, line, hold.stop) ? PATH_BLOCKED : PATH_OPEN;
    unsigned stops = 0;
    for (int stop = 0; stop < GATE_STOPS; stop++)
        stops |= (unsigned)!blocks_at(barriers, barrier, line, stop) << stop;
    return stops == ALL_STOPS ? PATH_OPEN : path_step(number, stops);
}

/* A packet made ready for boxes. These loops have no branches, so that they are vectorised. */
typedef struct Slabs {
    float per_way[3][PACKET_SIZE], length[PACKET_SIZE];
    Float3 low, high; /* of all its rays */
} Slabs;

static void find_slabs(const Packet *packet, Slabs *slabs)
{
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

static bool find_near(const Barrier *barrier, const Packet *packet, const Slabs *slabs,
                      int is_near[PACKET_SIZE])
{
    int any = 0;
    for (int ray = 0; ray < PACKET_SIZE; ray++) {
        float enters = 0, leaves = slabs->length[ray];
        for (int axis = 0; axis < 3; axis++) {
            float from = packet->from[axis][ray], per_way = slabs->per_way[axis][ray];
            float low = (barrier->low.axis[axis] - from) * per_way;
            float high = (barrier->high.axis[axis] - from) * per_way;
            enters = greater(enters, lesser(low, high));
            leaves = lesser(leaves, greater(low, high));
        }
        any |= is_near[ray] = enters <= leaves;
    }
    return any;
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
        int is_near[PACKET_SIZE];
        if (!overlaps(&barriers->all[i], slabs.low, slabs.high) ||
            !find_near(&barriers->all[i], packet, &slabs, is_near))
            continue;
        for (int ray = 0; ray < packet->count; ray++) {
            if (!is_near[ray])
                continue;
            Line line = {point_of(packet_point(packet, ray, 0)),
                         point_of(packet_point(packet, ray, packet->length[ray])),
                         .end_is_free = end == END_FREE};
            Path step = through(barriers, i + 1, hold, line);
            paths[ray] = path_join(paths[ray], step);
            meets |= step != PATH_OPEN;
        }
    }
    return meets;
}
