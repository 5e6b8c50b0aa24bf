/* Doom's things: the player's start, and decorations, which become billboard sprites and may give
 * light. Monsters and pickups are not drawn. */
#include "data/import/doom/importer.h"
#include "data/import/doom/pictures.h"
#include "data/import/scene/brush.h"

enum { PLAYER_START = 1, DEATHMATCH_START = 11, ON_MIDDLE_SKILL = 2, IN_NETWORK_GAMES = 16 };
enum { SOLID = 1, HANGS = 2, DECORATION_RADIUS = 16, LAMP_REACH = 288, LAMP_BRIGHTNESS = 260 };

#define FRAME_SECONDS (5 / 35.0)

typedef enum DecorationLight { DARK, STEADY, FLAME, CANDLE } DecorationLight;

typedef struct Decoration {
    uint16_t type;
    char sprite[5];
    const char *frames;
    uint8_t flags;
    uint8_t light_kind;
} Decoration;

/* A barrel is not solid, since nothing could shoot it out of the way. */
static const Decoration DECORATIONS[] = {
    {10, "PLAY", "W", 0, DARK},          {12, "PLAY", "W", 0, DARK},
    {15, "PLAY", "N", 0, DARK},          {18, "POSS", "L", 0, DARK},
    {19, "SPOS", "L", 0, DARK},          {20, "TROO", "M", 0, DARK},
    {21, "SARG", "N", 0, DARK},          {22, "HEAD", "L", 0, DARK},
    {24, "POL5", "A", 0, DARK},          {25, "POL1", "A", SOLID, DARK},
    {26, "POL6", "AB", SOLID, DARK},     {27, "POL4", "A", SOLID, DARK},
    {28, "POL2", "A", SOLID, DARK},      {29, "POL3", "AB", SOLID, CANDLE},
    {30, "COL1", "A", SOLID, DARK},      {31, "COL2", "A", SOLID, DARK},
    {32, "COL3", "A", SOLID, DARK},      {33, "COL4", "A", SOLID, DARK},
    {34, "CAND", "A", 0, CANDLE},        {35, "CBRA", "A", SOLID, STEADY},
    {36, "COL5", "AB", SOLID, DARK},     {37, "COL6", "A", SOLID, DARK},
    {41, "CEYE", "ABCB", SOLID, FLAME},  {42, "FSKU", "ABC", SOLID, FLAME},
    {43, "TRE1", "A", SOLID, DARK},      {44, "TBLU", "ABCD", SOLID, FLAME},
    {45, "TGRN", "ABCD", SOLID, FLAME},  {46, "TRED", "ABCD", SOLID, FLAME},
    {47, "SMIT", "A", SOLID, DARK},      {48, "ELEC", "A", SOLID, DARK},
    {49, "GOR1", "ABCB", HANGS, DARK},   {50, "GOR2", "A", HANGS, DARK},
    {51, "GOR3", "A", HANGS, DARK},      {52, "GOR4", "A", HANGS, DARK},
    {53, "GOR5", "A", HANGS, DARK},      {54, "TRE2", "A", SOLID, DARK},
    {55, "SMBT", "ABCD", SOLID, FLAME},  {56, "SMGT", "ABCD", SOLID, FLAME},
    {57, "SMRT", "ABCD", SOLID, FLAME},  {59, "GOR2", "A", HANGS, DARK},
    {60, "GOR4", "A", HANGS, DARK},      {61, "GOR3", "A", HANGS, DARK},
    {62, "GOR5", "A", HANGS, DARK},      {63, "GOR1", "ABCB", HANGS, DARK},
    {70, "FCAN", "ABC", SOLID, FLAME},   {73, "HDB1", "A", HANGS, DARK},
    {74, "HDB2", "A", HANGS, DARK},      {75, "HDB3", "A", HANGS, DARK},
    {76, "HDB4", "A", HANGS, DARK},      {77, "HDB5", "A", HANGS, DARK},
    {78, "HDB6", "A", HANGS, DARK},      {79, "POB1", "A", 0, DARK},
    {80, "POB2", "A", 0, DARK},          {81, "BRS1", "A", 0, DARK},
    {85, "TLMP", "ABCD", SOLID, STEADY}, {86, "TLP2", "ABCD", SOLID, STEADY},
    {2028, "COLU", "A", SOLID, STEADY},  {2035, "BAR1", "AB", 0, DARK},
};

enum { DECORATION_COUNT = sizeof DECORATIONS / sizeof *DECORATIONS, NOT_YET = -2, NO_MASTER = -1 };

/* Ranges of the types that are skipped with no warning: starts, teleport destinations, monsters,
 * items, music changers and editors' marks. */
static const int GAME_THINGS[][2] = {{1, 9},       {11, 11},     {13, 14},       {16, 17},
                                     {23, 23},     {38, 40},     {58, 58},       {64, 69},
                                     {71, 72},     {82, 84},     {87, 89},       {888, 888},
                                     {2001, 2008}, {2010, 2019}, {2022, 2026},   {2045, 2049},
                                     {3001, 3006}, {4001, 4004}, {14100, 14164}, {32000, 32000}};

static bool is_game_thing(int type)
{
    for (size_t i = 0; i < sizeof GAME_THINGS / sizeof *GAME_THINGS; i++)
        if (type >= GAME_THINGS[i][0] && type <= GAME_THINGS[i][1])
            return true;
    return false;
}

static FileBytes frame_picture(DoomImporter *importer, const Decoration *decoration, char frame)
{
    DoomName name = doom_name(decoration->sprite);
    name.text[4] = frame;
    name.text[5] = '0'; /* rotation 0: one picture for all directions */
    return doom_wads_find(importer->textures.wads, NAMESPACE_SPRITES, name);
}

/* The box round all of a sprite's frames, in texels from its origin, with Y to the right and Z
 * up. */
static Bounds sprite_extent(DoomImporter *importer, const Decoration *decoration)
{
    Bounds extent = bounds_empty();
    for (const char *frame = decoration->frames; *frame; frame++) {
        FileBytes picture = frame_picture(importer, decoration, *frame);
        DoomPictureHeader header = picture_header(&picture);
        bounds_include(&extent, point_make(0, -header.left, header.top));
        bounds_include(&extent,
                       point_make(0, header.width - header.left, header.top - header.height));
    }
    return extent;
}

/* Returns NULL if all the sprite's frames can be drawn, or else why not. */
static const char *sprite_error(DoomImporter *importer, const Decoration *decoration)
{
    enum { SPRITE_LIMIT = 512 };
    for (const char *frame = decoration->frames; *frame; frame++) {
        FileBytes picture = frame_picture(importer, decoration, *frame);
        if (picture_error(&picture))
            return picture_error(&picture);
    }
    Bounds extent = sprite_extent(importer, decoration);
    bool fits = fmin(extent.low.y, extent.low.z) >= -SPRITE_LIMIT &&
                fmax(extent.high.y, extent.high.z) <= SPRITE_LIMIT;
    _Static_assert(SPRITE_LIMIT == 512, "the message states the limit");
    return fits ? NULL : "reaches past the limit of 512 texels from its feet";
}

static int power_of_two_for(double size)
{
    return (int)exp2(ceil(log2(fmax(size, TEXTURE_GRAIN))));
}

/* Makes a sprite's billboard. Doom draws a sprite over the floor that it dips into, so here such a
 * sprite is raised to stand on the floor. */
static SceneMaster make_quad(const Bounds *extent, const SceneTexture *texture, int index)
{
    static const uint8_t CORNERS[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    Point size = bounds_size(extent);
    Mesh mesh = {.texture = index};
    for (int i = 0; i < 6; i++) {
        double u = CORNERS[i][0] * size.y, v = CORNERS[i][1] * size.z;
        MeshVertex vertex = {
            .normal = {1},
            .uv = {(float)u / (float)texture->width, (float)v / (float)texture->height},
            .colour = {255, 255, 255}};
        mesh_set_point(vertex.position,
                       point_make(0, extent->low.y + u, fmax(extent->high.z, size.z) - v));
        mesh_add_corner(&mesh, vertex);
    }
    mesh_weld(&mesh);
    SceneMaster master = {0};
    master_add(&master, mesh);
    return master;
}

static int add_master(DoomImporter *importer, const Decoration *decoration)
{
    Scene *scene = importer->scene;
    Bounds extent = sprite_extent(importer, decoration);
    int width = power_of_two_for(bounds_size(&extent).y);
    int height = power_of_two_for(bounds_size(&extent).z), first = COUNT(scene->textures);
    for (const char *frame = decoration->frames; *frame; frame++) {
        if (!doom_textures_reserve(&importer->textures, width, height))
            return NO_MASTER;
        FileBytes picture = frame_picture(importer, decoration, *frame);
        DoomPictureHeader header = picture_header(&picture);
        SceneTexture canvas = picture_canvas(decoration->sprite, width, height);
        if (!picture_draw(&canvas, &picture, -header.left - (int)extent.low.y,
                          (int)extent.high.z - header.top, importer->textures.palette,
                          &importer->textures.draw_budget))
            doom_warn(&importer->warnings, RECORD_NONE, 0, "the sprite %s is damaged, and has gaps",
                      decoration->sprite);
        arrput(scene->textures, canvas);
    }
    doom_textures_animate(&importer->textures, first, FRAME_SECONDS);
    arrput(scene->masters, make_quad(&extent, &scene->textures[first], first));
    return COUNT(scene->masters) - 1;
}

/* Each IWAD paints its lamps differently, so a lamp has the hue of its sprite's brightest part. */
static Point lamp_colour(const SceneTexture *sprite)
{
    Point sum = {{1e-6, 1e-6, 1e-6}};
    for (int i = 0; i < sprite->width * sprite->height; i++) {
        Rgb own = sprite->texels[i].colour;
        Point colour = point_scale(point_make(own.red, own.green, own.blue), 1 / 255.0);
        double value = fmax(colour.x, fmax(colour.y, colour.z));
        sum = point_along(sum,
                          point_make(colour.x * colour.x, colour.y * colour.y, colour.z * colour.z),
                          pow(value, 4));
    }
    return point_scale(sum, 1 / fmax(sum.x, fmax(sum.y, sum.z)));
}

/* Adds a decoration's lamp near the top of its sprite, but below the ceiling. */
static void add_lamp(DoomImporter *importer, DecorationLight light_kind, const SceneMaster *sprite,
                     const DoomSector *sector, Point foot)
{
    double height = sprite->bounds.high.z, strength = light_kind == CANDLE ? 0.4 : 1;
    double floor = sector->planes[DOOM_FLOOR].height, ceiling = sector->planes[DOOM_CEILING].high;
    foot.z = fmin(floor + fmax(0.85 * height, 16), fmax(ceiling - 8, (floor + ceiling) / 2));
    SceneLamp lamp = {.kind = LAMP_POINT,
                      .position = foot,
                      .colour = lamp_colour(&importer->scene->textures[sprite->meshes->texture]),
                      .brightness = LAMP_BRIGHTNESS * strength,
                      .falloff = FALLOFF_LINEAR,
                      .reach = LAMP_REACH * sqrt(strength),
                      .incidence = 0.6,
                      .style = light_kind == STEADY ? 0 : STYLE_FLAME};
    arrput(importer->scene->lamps, lamp);
}

static void add_decoration(DoomImporter *importer, const Decoration *decoration, int master, int in,
                           Point foot)
{
    Scene *scene = importer->scene;
    const DoomSector *sector = &importer->map.sectors[in];
    DoomPlaneKind plane_kind = decoration->flags & HANGS ? DOOM_CEILING : DOOM_FLOOR;
    double height = scene->masters[master].bounds.high.z;
    foot.z = doom_plane_stored_height(&sector->planes[plane_kind], plane_kind) -
             (plane_kind == DOOM_FLOOR ? 0 : height);
    SceneInstance instance = {.master = master,
                              .transform = affine_translation(foot),
                              .parent = NO_PARENT,
                              .mover = sector->planes[plane_kind].mover,
                              .shading_mode =
                                  decoration->light_kind ? SHADING_UNSHADED : SHADING_GOURAUD,
                              .sector_light = importer->sector_lights[in],
                              .faces_eye = true,
                              .casts_no_shadow = true};
    arrput(scene->instances, instance);
    if (decoration->light_kind)
        add_lamp(importer, decoration->light_kind, &scene->masters[master], sector, foot);
    if (decoration->flags & SOLID) {
        Bounds box = {{{-DECORATION_RADIUS, -DECORATION_RADIUS, 0}},
                      {{DECORATION_RADIUS, DECORATION_RADIUS, height}}};
        box = bounds_move(box, foot);
        SceneBrush brush = brush_of_bounds(&box);
        brush.role = ROLE_CLIP;
        brush.mover = instance.mover;
        arrput(scene->brushes, brush);
    }
}

static void decorate(DoomImporter *importer, const DoomThing *thing, int sector,
                     int masters[DECORATION_COUNT])
{
    if (!(thing->flags & ON_MIDDLE_SKILL) || thing->flags & IN_NETWORK_GAMES)
        return;
    int kind = 0, number = (int)(thing - importer->map.things);
    while (kind < DECORATION_COUNT && DECORATIONS[kind].type != thing->type)
        kind++;
    if (kind == DECORATION_COUNT) {
        if (thing->type && !is_game_thing(thing->type))
            doom_warn(&importer->warnings, RECORD_THING, number,
                      "thing type %d is not known, and is left out", thing->type);
        return;
    }
    const Decoration *decoration = &DECORATIONS[kind];
    if (sector == NO_SECTOR) {
        doom_warn(&importer->warnings, RECORD_THING, number,
                  "a decoration in no sector is left out");
        return;
    }
    const char *error = sprite_error(importer, decoration);
    if (error) {
        doom_warn(&importer->warnings, RECORD_THING, number,
                  "thing type %d is left out, since its sprite %s %s", thing->type,
                  decoration->sprite, error);
        return;
    }
    masters[kind] = masters[kind] == NOT_YET ? add_master(importer, decoration) : masters[kind];
    if (masters[kind] != NO_MASTER)
        add_decoration(importer, decoration, masters[kind], sector,
                       point_make(thing->x, thing->y, 0));
}

/* The player's eye over `place`, lowered if need be to stay under the ceiling. */
static Point eye_over(const DoomSector *sector, Point place)
{
    double floor = sector->planes[DOOM_FLOOR].height, ceiling = sector->planes[DOOM_CEILING].high;
    place.z = fmin(floor + DOOM_EYE, fmax(ceiling - 4, (floor + ceiling) / 2));
    return place;
}

/* Gives every subsector a flood origin, so that monster closets are not removed as void. It also
 * puts a fallback start in the largest subsector. */
static void add_flood_origins(DoomImporter *importer)
{
    double largest = 0;
    FOR_EACH (subsector, importer->bsp.subsectors) {
        if (subsector->sector == NO_SECTOR)
            continue;
        const DoomSector *sector = &importer->map.sectors[subsector->sector];
        Point eye = eye_over(sector, polygon_centre(&subsector->outline));
        double room =
            polygon_area_normal(&subsector->outline).z * (eye.z - sector->planes->height + 1);
        arrput(importer->scene->flood_origins, eye);
        importer->scene->start = room > largest ? eye : importer->scene->start;
        largest = fmax(room, largest);
    }
}

/* A thing that is in no sector has no floor, and gets a height of 0. */
static void add_entity(DoomImporter *importer, const DoomThing *thing, int sector)
{
    int floor = sector == NO_SECTOR ? 0 : importer->map.sectors[sector].planes[DOOM_FLOOR].height;
    SceneEntity entity = scene_entity_create("doom_thing");
    scene_entity_add(&entity, "type", "%d", thing->type);
    scene_entity_add(&entity, "origin", "%d %d %d", thing->x, thing->y, floor);
    scene_entity_add(&entity, "angle", "%d", doom_thing_yaw(thing));
    scene_entity_add(&entity, "flags", "%d", thing->flags);
    arrput(importer->scene->entities, entity);
}

void doom_add_things(DoomImporter *importer)
{
    Scene *scene = importer->scene;
    int masters[DECORATION_COUNT], start_type = 0;
    for (int i = 0; i < DECORATION_COUNT; i++)
        masters[i] = NOT_YET;
    add_flood_origins(importer);
    arrput(scene->entities, scene_entity_create("worldspawn"));
    FOR_EACH (thing, importer->map.things) {
        Point place = point_make(thing->x, thing->y, 0);
        int sector = doom_bsp_sector_at(&importer->bsp, place);
        add_entity(importer, thing, sector);
        decorate(importer, thing, sector, masters);
        if (sector == NO_SECTOR)
            continue;
        if (thing->type == PLAYER_START || (thing->type == DEATHMATCH_START && !start_type)) {
            start_type = thing->type;
            scene->start = eye_over(&importer->map.sectors[sector], place);
            scene->start_yaw = doom_thing_yaw(thing);
        }
    }
    if (!start_type)
        doom_warn(&importer->warnings, RECORD_NONE, 0,
                  "it has no player start inside a sector; the start is at %.0f %.0f %.0f",
                  scene->start.x, scene->start.y, scene->start.z);
}
