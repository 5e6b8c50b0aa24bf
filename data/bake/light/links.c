#include "data/bake/light/links.h"

#include "data/bake/light/fan.h"
#include "data/bake/light/sheet_loop.h"
#include "data/bake/light/spot_mirror.h"

/* A node looks out from posts all over a disc that stands clear of sills and trim, and that pays no
 * heed to where its sheet ends. What it sees then varies so gently that sheets agree where they
 * meet, though their nodes are in different places. */
enum { POSTS = PACKET_SIZE, DISC_RADIUS = 56, DISC_HEIGHT = 16 };

typedef struct Linking {
    const Draft *draft;
    const Obstacles *obstacles;
    Tracer *sheets;
    Mirror *mirrors;
    Point offsets[POSTS], ways[LINKS_A_NODE]; /* for a sheet that faces along Z */
} Linking;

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

/* Turns vectors that are about Z to be about `normal`. */
static void turn_to(Point normal, const Point *vectors, int count, Float3 *turned)
{
    Point across = fan_spiral(normal, M_PI / 2, 0), down = point_cross(normal, across);
    for (int i = 0; i < count; i++) {
        Point flat = point_along(point_scale(across, vectors[i].x), down, vectors[i].y);
        turned[i] = float3_of(point_along(flat, normal, vectors[i].z));
    }
}

/* Moves from `from` by each of `ways`, but stops well short of any wall. */
static void advance(const Obstacles *obstacles, Float3 from, const Float3 *ways, int count,
                    Float3 *reached)
{
    Packet packet = {0};
    for (int i = 0; i < count; i++)
        packet_add(&packet, from, ways[i]);
    Hits hits;
    tracer_find_hits(obstacles->walls, &packet, &hits);
    for (int i = 0; i < count; i++)
        reached[i] =
            packet_point(&packet, i, hits.target[i] == NO_TARGET ? 0.99F : 0.6F * hits.length[i]);
}

static uint32_t link_of(const Mirror *mirrors, int surface, Float3 way, Float3 end)
{
    if (surface == NO_TARGET || !mirrors[surface].nodes ||
        float3_dot(way, mirrors[surface].normal) > 0)
        return NO_LINK;
    return (uint32_t)surface << LINK_NODE_BITS | mirror_node_near(&mirrors[surface], end);
}

/* Casts each way from one post of each node. Rays go together by way, since a packet is quickest if
 * its rays are alike. */
static void cast(const Linking *linking, Mirror *mirror, const Float3 *ways, Float3 posts[][POSTS],
                 float *enclosures)
{
    int nodes = COUNT(mirror->nodes), count = nodes * LINKS_A_NODE;
    float per_depth = FAN_FAR / (float)fmax(linking->obstacles->scene->lighting.dirt_depth, 1);
    arrsetlen(mirror->links, count);
    for (int first = 0; first < count; first += PACKET_SIZE) {
        Packet packet = {0};
        for (int i = first; i < first + PACKET_SIZE; i++)
            packet_add(&packet, posts[i % nodes][i / nodes * 7 % POSTS], ways[i / nodes]);
        Hits hits;
        tracer_find_hits(linking->sheets, &packet, &hits);
        for (int ray = 0, i = first; ray < PACKET_SIZE; ray++, i++) {
            mirror->links[i] = link_of(linking->mirrors, hits.target[ray], ways[i / nodes],
                                       packet_point(&packet, ray, hits.length[ray]));
            float closeness = 1 - hits.length[ray] * per_depth;
            if (closeness > 0 && mirror->links[i] != NO_LINK)
                enclosures[i % nodes] += closeness / LINKS_A_NODE;
        }
    }
}

_Static_assert(LINKS_A_NODE % PACKET_SIZE == 0, "every packet is full");

static void link_spots(const Linking *linking, Mirror *mirror)
{
    int nodes = COUNT(mirror->nodes);
    arrsetlen(mirror->links, (size_t)nodes * LINKS_A_NODE);
    for (int node = 0; node < nodes; node++) {
        Float3 ways[LINKS_A_NODE];
        turn_to(spot_mirror_facing(node), linking->ways, LINKS_A_NODE, ways);
        for (int first = 0; first < LINKS_A_NODE; first += PACKET_SIZE) {
            Packet packet = {0};
            for (int ray = 0; ray < PACKET_SIZE; ray++)
                packet_add(&packet, mirror->nodes[node].position, ways[first + ray]);
            Hits hits;
            tracer_find_hits(linking->sheets, &packet, &hits);
            for (int ray = 0; ray < PACKET_SIZE; ray++)
                mirror->links[(first + ray) * nodes + node] =
                    link_of(linking->mirrors, hits.target[ray], ways[first + ray],
                            packet_point(&packet, ray, hits.length[ray]));
        }
    }
}

static void link_mirror(void *context, int surface)
{
    const Linking *linking = context;
    Mirror *mirror = &linking->mirrors[surface];
    if (!mirror->nodes)
        return;
    const Sheet *sheet = &linking->draft->sheets[surface];
    if (sheet->spots) {
        link_spots(linking, mirror);
        return;
    }
    Float3 offsets[POSTS], ways[LINKS_A_NODE], posts[NODE_LIMIT][POSTS];
    Float3 rise = float3_of(point_scale(sheet->plane.gradient, DISC_HEIGHT));
    turn_to(sheet->plane.gradient, linking->offsets, POSTS, offsets);
    turn_to(sheet->plane.gradient, linking->ways, LINKS_A_NODE, ways);
    for (int node = 0; node < COUNT(mirror->nodes); node++) {
        Float3 middle;
        advance(linking->obstacles, mirror->nodes[node].position, &rise, 1, &middle);
        advance(linking->obstacles, middle, offsets, POSTS, posts[node]);
    }

    float enclosures[NODE_LIMIT] = {0};
    cast(linking, mirror, ways, posts, enclosures);
    const Scene *scene = linking->obstacles->scene;
    const SceneShading *shading = &scene->brushes[sheet->brush].shading;
    Dirt dirt = shading->takes_no_dirt ? (Dirt){0} : scene->lighting.bounce_dirt;
    for (int node = 0; node < COUNT(mirror->nodes); node++)
        mirror->nodes[node].shade =
            (float)(1 - shading->dimming) * dirt_share_left(dirt, enclosures[node]);
}

void links_find(const Draft *draft, const Obstacles *obstacles, RTCDevice device, Mirror *mirrors,
                Report *report)
{
    const Point up = {{0, 0, 1}};
    Linking linking = {.draft = draft,
                       .obstacles = obstacles,
                       .sheets = trace_sheets(draft, obstacles, device),
                       .mirrors = mirrors};
    for (int i = 0; i < POSTS; i++)
        linking.offsets[i] =
            point_scale(fan_spiral(up, M_PI / 2, i), DISC_RADIUS * sqrt((i + 0.5) / POSTS));
    for (int i = 0; i < LINKS_A_NODE; i++) /* by Lambert's law, so that each counts the same */
        linking.ways[i] =
            point_scale(fan_spiral(up, asin(sqrt((i + 0.5) / LINKS_A_NODE)), i), FAN_FAR);
    sheet_loop(COUNT(draft->sheets), link_mirror, &linking, report, "bounce");
    tracer_free(linking.sheets);
}
