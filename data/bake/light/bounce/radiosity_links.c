#include "data/bake/light/bounce/radiosity_links.h"

#include "data/bake/light/bounce/point_patch.h"
#include "data/bake/light/lightmap/parallel_for.h"
#include "data/bake/light/trace/ray_bundle.h"

/* A node looks out from posts all over a disc that stands clear of sills and trim, and that pays no
 * heed to where its sheet ends. What it sees then varies so gently that sheets agree where they
 * meet, though their nodes are in different places. */
enum { POSTS = PACKET_SIZE, DISC_RADIUS = 56, DISC_HEIGHT = 16 };

typedef struct Linking {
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

/* Where the rays of one mirror start. */
typedef struct Posts {
    Float3 places[NODE_LIMIT][POSTS];
    Path paths[NODE_LIMIT][POSTS]; /* from the node */
} Posts;

/* A packet of rays, and the links that they are for. */
typedef struct Scouts {
    Packet packet;
    int links[PACKET_SIZE];
    Path paths[PACKET_SIZE]; /* from the node to where the ray starts */
} Scouts;

static void scouts_add(Scouts *scouts, int link, Float3 from, Float3 way, Path path)
{
    scouts->links[scouts->packet.count] = link;
    scouts->paths[scouts->packet.count] = path;
    packet_add(&scouts->packet, from, way);
}

/* A link's light goes from the other node to where the ray met its sheet, and then along it. */
static void find_paths(const Linking *linking, Mirror *mirror, Scouts *scouts, const Hits *hits)
{
    Packet *packet = &scouts->packet, beyond = {0};
    for (int ray = 0; ray < PACKET_SIZE; ray++) {
        uint32_t link = mirror->links[scouts->links[ray]];
        packet->length[ray] = hits->length[ray] - (float)CLEARING_LIFT / FAN_FAR;
        Float3 end = packet_point(packet, ray, packet->length[ray]), node = end;
        if (link != NO_LINK)
            node = linking->mirrors[link >> LINK_NODE_BITS].nodes[link_node(link)].position;
        packet_add_between(&beyond, end, node);
        if (link == NO_LINK)
            packet->length[ray] = beyond.length[ray] = -1;
    }
    const Barriers *barriers = &linking->obstacles->barriers;
    Path along[PACKET_SIZE], across[PACKET_SIZE];
    barriers_trace(barriers, mirror->berth->hold, packet, END_COVERED, along);
    barriers_trace(barriers, mirror->berth->hold, &beyond, END_COVERED, across);
    for (int ray = 0; ray < PACKET_SIZE; ray++) {
        Path path = scouts->paths[ray];
        if (along[ray] | across[ray])
            path = path_join(path_join(path, along[ray]), across[ray]);
        if (path == PATH_BLOCKED) {
            mirror->links[scouts->links[ray]] = NO_LINK;
        } else if (path != PATH_OPEN) {
            while (COUNT(mirror->link_paths) < COUNT(mirror->links))
                arrput(mirror->link_paths, PATH_OPEN);
            mirror->link_paths[scouts->links[ray]] = path_soften(path);
        }
    }
}

static void send_scouts(const Linking *linking, Mirror *mirror, Scouts *scouts, Hits *hits)
{
    const Packet *packet = &scouts->packet;
    tracer_find_hits(linking->sheets, packet, hits);
    for (int ray = 0; ray < PACKET_SIZE; ray++) {
        Float3 way = {{packet->way[0][ray], packet->way[1][ray], packet->way[2][ray]}};
        mirror->links[scouts->links[ray]] = link_of(linking->mirrors, hits->target[ray], way,
                                                    packet_point(packet, ray, hits->length[ray]));
    }
    if (linking->obstacles->barriers.all)
        find_paths(linking, mirror, scouts, hits);
}

/* Casts each way from one post of each node. Rays go together by way, since a packet is quickest if
 * its rays are alike. */
static void cast(const Linking *linking, Mirror *mirror, const Float3 *ways, const Posts *posts,
                 float *enclosures)
{
    int nodes = COUNT(mirror->nodes), count = nodes * LINKS_A_NODE;
    float per_depth = FAN_FAR / (float)fmax(linking->obstacles->scene->lighting.dirt_depth, 1);
    arrsetlen(mirror->links, count);
    for (int first = 0; first < count; first += PACKET_SIZE) {
        Scouts scouts = {0};
        for (int i = first; i < first + PACKET_SIZE; i++) {
            int node = i % nodes, post = i / nodes * 7 % POSTS;
            scouts_add(&scouts, i, posts->places[node][post], ways[i / nodes],
                       posts->paths[node][post]);
        }
        Hits hits;
        send_scouts(linking, mirror, &scouts, &hits);
        for (int ray = 0, i = first; ray < PACKET_SIZE; ray++, i++) {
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
            Scouts scouts = {0};
            for (int way = first; way < first + PACKET_SIZE; way++)
                scouts_add(&scouts, way * nodes + node, mirror->nodes[node].position, ways[way],
                           PATH_OPEN);
            Hits hits;
            send_scouts(linking, mirror, &scouts, &hits);
        }
    }
}

static void link_mirror(void *context, int surface)
{
    const Linking *linking = context;
    Mirror *mirror = &linking->mirrors[surface];
    if (!mirror->nodes)
        return;
    const Sheet *sheet = &mirror->berth->sheet;
    if (sheet->spots) {
        link_spots(linking, mirror);
        return;
    }
    Float3 offsets[POSTS], ways[LINKS_A_NODE];
    Posts posts;
    Float3 rise = float3_of(point_scale(sheet->plane.gradient, DISC_HEIGHT));
    turn_to(sheet->plane.gradient, linking->offsets, POSTS, offsets);
    turn_to(sheet->plane.gradient, linking->ways, LINKS_A_NODE, ways);
    for (int node = 0; node < COUNT(mirror->nodes); node++) {
        Float3 middle;
        advance(linking->obstacles, mirror->nodes[node].position, &rise, 1, &middle);
        advance(linking->obstacles, middle, offsets, POSTS, posts.places[node]);
        Packet legs = {0};
        for (int i = 0; i < POSTS; i++)
            packet_add_between(&legs, mirror->nodes[node].position, posts.places[node][i]);
        barriers_trace(&linking->obstacles->barriers, mirror->berth->hold, &legs, END_COVERED,
                       posts.paths[node]);
    }

    float enclosures[NODE_LIMIT] = {0};
    cast(linking, mirror, ways, &posts, enclosures);
    const Scene *scene = linking->obstacles->scene;
    const SceneShading *shading = &scene->brushes[sheet->brush].shading;
    Dirt dirt = shading->takes_no_dirt ? (Dirt){0} : scene->lighting.bounce_dirt;
    for (int node = 0; node < COUNT(mirror->nodes); node++)
        mirror->nodes[node].shade =
            (float)(1 - shading->dimming) * dirt_share_left(dirt, enclosures[node]);
}

void links_find(const Draft *draft, const Obstacles *obstacles, RTCDevice device, Mirror *mirrors,
                int count, Report *report)
{
    const Point up = {{0, 0, 1}};
    Linking linking = {.obstacles = obstacles,
                       .sheets = trace_sheets(draft, obstacles, device),
                       .mirrors = mirrors};
    for (int i = 0; i < POSTS; i++)
        linking.offsets[i] =
            point_scale(fan_spiral(up, M_PI / 2, i), DISC_RADIUS * sqrt((i + 0.5) / POSTS));
    for (int i = 0; i < LINKS_A_NODE; i++) /* by Lambert's law, so that each counts the same */
        linking.ways[i] =
            point_scale(fan_spiral(up, asin(sqrt((i + 0.5) / LINKS_A_NODE)), i), FAN_FAR);
    sheet_loop(count, link_mirror, &linking, report, "bounce");
    tracer_free(linking.sheets);
}
