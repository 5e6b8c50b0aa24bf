#include "data/bake/light/bounce.h"

#include "data/bake/light/fan.h"
#include "data/bake/light/sheet_loop.h"

enum { RAYS = 48, NODE_BITS = 7 };

#define NO_LINK UINT32_MAX /* any other link is a surface << NODE_BITS, plus a node */
#define LATER_ALBEDO 0.5F  /* the first bounce has the lamp's own */
#define FAINTEST_GLOW 0.5F

typedef struct Bounce {
    const Draft *draft;
    const Scene *scene;
    Tracer *tracer;
    Mirror *mirrors;
    KinList *lists;
    bool is_last;
} Bounce;

/* The values for `lamp`, which start at zero. They last until another lamp is added. */
static float *glow_values(Glow *glow, int lamp, int nodes)
{
    for (int i = 0; i < COUNT(glow->lamps); i++)
        if (glow->lamps[i] == lamp)
            return &glow->values[i * nodes];
    arrput(glow->lamps, lamp);
    return memset(arraddnptr(glow->values, nodes), 0, nodes * sizeof(float));
}

static void glow_free(Glow *glow)
{
    arrfree(glow->lamps);
    arrfree(glow->values);
}

/* `column` and `row` count samples. */
static int nearest_node(const Mirror *mirror, int column, int row)
{
    int across = column / NODE_STEP + (node_blend(column, mirror->columns) > NODE_STEP / 2);
    int down = row / NODE_STEP + (node_blend(row, mirror->rows) > NODE_STEP / 2);
    return down * node_count(mirror->columns) + across;
}

void mirror_place(Mirror *mirror, const Samples *samples, const float *shade)
{
    int columns = mirror->columns = samples->columns, rows = mirror->rows = samples->rows;
    const Sheet *sheet = samples->sheet;
    mirror->normal = float3_of(sheet->plane.gradient);
    for (int axis = 0; axis < 2; axis++) {
        Point gradient = point_cross(sheet->step[!axis], sheet->plane.gradient);
        gradient = point_scale(gradient, 1 / point_dot(gradient, sheet->step[axis]));
        mirror->gradient[axis] = float3_of(gradient);
        mirror->offset[axis] = (float)(0.5 - point_dot(gradient, sheet->corner));
    }
    for (int row = 0; row < node_count(rows); row++)
        for (int column = 0; column < node_count(columns); column++) {
            int sample = node_sample(row, rows) * columns + node_sample(column, columns);
            arrput(mirror->nodes,
                   ((MirrorNode){float3_of(samples->perches[sample].point), shade[sample]}));
        }
}

void mirror_take(Mirror *mirror, int lamp, const Layer *layer, float share)
{
    float sums[NODE_LIMIT] = {0}, counts[NODE_LIMIT] = {0};
    for (int i = 0, row = 0; row < layer->rows; row++)
        for (int column = 0; column < layer->columns; column++, i++) {
            int node = nearest_node(mirror, column, row);
            sums[node] += fminf(layer->values[i], EXPOSURE_SIZE); /* no sparks beside a lamp */
            counts[node]++;
        }
    float *values = glow_values(&mirror->given, lamp, COUNT(mirror->nodes));
    for (int node = 0; node < COUNT(mirror->nodes); node++)
        values[node] += share * sums[node] / counts[node];
}

static Tracer *trace_sheets(const Draft *draft, const Obstacles *obstacles, RTCDevice device)
{
    Target *targets = NULL;
    for (int i = 0; i < COUNT(draft->sheets); i++) {
        const Sheet *sheet = &draft->sheets[i];
        const Surface *surface = &draft->surfaces[i];
        if (sheet->brush >= 0 &&
            obstacles_include(obstacles, &obstacles->scene->brushes[sheet->brush]) &&
            (surface->kind == SURFACE_SKY || !obstacles->has_holes[surface->texture]))
            arrput(targets, ((Target){.polygon = &sheet->polygon, .id = i}));
    }
    return tracer_create(device, targets);
}

static uint32_t link_of(const Bounce *bounce, const Packet *packet, const Hits *hits, int ray)
{
    int surface = hits->target[ray];
    if (surface == NO_TARGET || !bounce->mirrors[surface].nodes)
        return NO_LINK;
    const Mirror *mirror = &bounce->mirrors[surface];
    float facing = 0, column = mirror->offset[0], row = mirror->offset[1];
    for (int axis = 0; axis < 3; axis++) {
        float at = packet->from[axis][ray] + packet->way[axis][ray] * hits->length[ray];
        facing += packet->way[axis][ray] * mirror->normal.axis[axis];
        column += at * mirror->gradient[0].axis[axis];
        row += at * mirror->gradient[1].axis[axis];
    }
    if (facing > 0)
        return NO_LINK;
    return (uint32_t)surface << NODE_BITS |
           nearest_node(mirror, int_clamp((int)column, 0, mirror->columns - 1),
                        int_clamp((int)row, 0, mirror->rows - 1));
}

/* The rays are spread by Lambert's law, so that each counts the same. */
static void find_links(void *context, int surface)
{
    const Bounce *bounce = context;
    Mirror *mirror = &bounce->mirrors[surface];
    int nodes = COUNT(mirror->nodes);
    Packet packet = {0};
    for (int ray = 0; ray < RAYS && nodes; ray++) {
        Point way = fan_spiral(bounce->draft->sheets[surface].plane.gradient,
                               asin(sqrt((ray + 0.5) / RAYS)), ray);
        for (int node = 0; node < nodes; node++) {
            packet_add(&packet, mirror->nodes[node].position, float3_of(point_scale(way, FAN_FAR)));
            if (packet.count < PACKET_SIZE)
                continue;
            Hits hits;
            tracer_find_hits(bounce->tracer, &packet, &hits);
            for (int i = 0; i < PACKET_SIZE; i++)
                arrput(mirror->links, link_of(bounce, &packet, &hits, i));
            packet.count = 0;
        }
    }
}

_Static_assert(RAYS % PACKET_SIZE == 0, "find_links leaves no packet part full");

/* Sums, by lamp, what the rays of each node meet. */
static Glow gather(const Bounce *bounce, const Mirror *mirror)
{
    int nodes = COUNT(mirror->nodes), lamps = COUNT(bounce->draft->lamps);
    int *starts = memset(malloc(lamps * sizeof *starts), -1, lamps * sizeof *starts);
    Glow met = {0};
    const uint32_t *link = mirror->links;
    for (int ray = 0; ray < RAYS; ray++)
        for (int node = 0; node < nodes; node++, link++) {
            if (*link == NO_LINK)
                continue;
            const Mirror *other = &bounce->mirrors[*link >> NODE_BITS];
            int at = (int)(*link % (1 << NODE_BITS)), pitch = COUNT(other->nodes);
            for (int i = 0, count = COUNT(other->given.lamps); i < count; i++, at += pitch) {
                int lamp = other->given.lamps[i];
                if (starts[lamp] < 0) {
                    starts[lamp] = COUNT(met.values);
                    glow_values(&met, lamp, nodes);
                }
                met.values[starts[lamp] + node] += other->given.values[at];
            }
        }
    free(starts);
    return met;
}

static void pass_light(void *context, int surface)
{
    const Bounce *bounce = context;
    Mirror *mirror = &bounce->mirrors[surface];
    int nodes = COUNT(mirror->nodes);
    if (nodes == 0)
        return;
    const SceneBrush *brush = &bounce->scene->brushes[bounce->draft->sheets[surface].brush];
    Glow met = gather(bounce, mirror);
    for (int i = 0; i < COUNT(met.lamps); i++) {
        float *taken = glow_values(&mirror->taken, met.lamps[i], nodes), peak = 0;
        float *values = &met.values[i * nodes];
        for (int node = 0; node < nodes; node++) {
            values[node] *= mirror->nodes[node].shade / RAYS;
            taken[node] += values[node];
            peak = fmaxf(peak, values[node]);
        }
        if (bounce->is_last || brush->shading.gives_no_bounce ||
            peak * LATER_ALBEDO < FAINTEST_GLOW)
            continue;
        float *next = glow_values(&mirror->next, met.lamps[i], nodes);
        for (int node = 0; node < nodes; node++)
            next[node] = values[node] * LATER_ALBEDO;
    }
    glow_free(&met);
}

static void pack_and_free(void *context, int surface)
{
    const Bounce *bounce = context;
    Mirror *mirror = &bounce->mirrors[surface];
    int nodes = COUNT(mirror->nodes);
    for (int i = 0; i < COUNT(mirror->taken.lamps); i++) {
        Layer layer;
        layer_clear(&layer, node_count(mirror->columns), node_count(mirror->rows));
        memcpy(layer.values, &mirror->taken.values[i * nodes], nodes * sizeof(float));
        layer_pack_nodes(&layer, mirror->taken.lamps[i], &bounce->lists[surface]);
    }
    glow_free(&mirror->given);
    glow_free(&mirror->taken);
    arrfree(mirror->nodes);
    arrfree(mirror->links);
}

void bounce_run(const Draft *draft, const Obstacles *obstacles, RTCDevice device, Mirror *mirrors,
                KinList *lists, Report *report)
{
    const Scene *scene = obstacles->scene;
    Bounce bounce = {draft, scene, trace_sheets(draft, obstacles, device), mirrors, lists, false};
    int count = COUNT(draft->sheets);
    sheet_loop(count, find_links, &bounce, report, "bounce");
    tracer_free(bounce.tracer);
    for (int pass = 1; pass <= scene->lighting.bounces; pass++) {
        bounce.is_last = pass == scene->lighting.bounces;
        sheet_loop(count, pass_light, &bounce, NULL, NULL);
        for (Mirror *mirror = mirrors; mirror < mirrors + count; mirror++) {
            glow_free(&mirror->given);
            mirror->given = mirror->next;
            mirror->next = (Glow){0};
        }
    }
    sheet_loop(count, pack_and_free, &bounce, NULL, NULL);
}
