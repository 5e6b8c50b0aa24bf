#include "data/import/quake/bsp/bsp_file.h"

#include <stdio.h>
#include <string.h>

#include "data/import/scene/scene.h"

/* clang-format off */
typedef enum Lump {
    ENTITIES, PLANES, TEXTURES, VERTICES, VISIBILITY, NODES, MAPPINGS, FACES, LIGHT, CLIP_NODES,
    LEAVES, LEAF_FACES, EDGES, FACE_EDGES, MODELS, LUMP_COUNT
} Lump;

/* In BSP29 and in BSP2, which has 32 bits wherever the other has 16. */
static const uint8_t ITEM_SIZES[LUMP_COUNT][2] = {
    [PLANES] = {20, 20}, [VERTICES] = {12, 12},  [NODES] = {24, 44},  [MAPPINGS] = {40, 40},
    [FACES] = {20, 28},  [CLIP_NODES] = {8, 12}, [LEAVES] = {28, 44}, [EDGES] = {4, 8},
    [FACE_EDGES] = {4, 4}, [MODELS] = {64, 64},
};
/* clang-format on */

enum { VERSION_QUAKE = 29, FACE_CORNER_LIMIT = 1024 };

static const char GARBLED[] = "the file is garbled; compile or copy it again";
_Static_assert(BSP_ITEM_LIMIT == 4194304 && LEVEL_EXTENT == 16000, "the messages state the limits");
static const char TOO_MANY[] = "past the limit of 4194304 faces, corners, planes or nodes";
static const char TOO_FAR[] = "the level reaches past the limit of 16000 units from the origin";

/* After a fault it reads zeros, so that only loops need to ask. */
typedef struct Reader {
    FileBytes lumps[LUMP_COUNT];
    bool is_wide;
    const char *fault;
    uint32_t corner_count;
    bool has_unknown_contents;
} Reader;

typedef struct Item {
    const uint8_t *next;
    bool is_wide;
} Item;

static void require(Reader *reader, bool condition, const char *fault)
{
    if (!condition && !reader->fault)
        reader->fault = fault;
}

static uint32_t count_of(const Reader *reader, Lump lump)
{
    return reader->fault ? 0 : reader->lumps[lump].size / ITEM_SIZES[lump][reader->is_wide];
}

static Item item_at(Reader *reader, Lump lump, uint64_t index)
{
    static const uint8_t ZEROS[UINT8_MAX];
    require(reader, index < count_of(reader, lump), GARBLED);
    size_t size = ITEM_SIZES[lump][reader->is_wide];
    return (Item){reader->fault ? ZEROS : reader->lumps[lump].bytes + index * size,
                  reader->is_wide};
}

static void take(Item *item, void *value, size_t size)
{
    memcpy(value, item->next, size);
    item->next += size;
}

static uint32_t take_word(Item *item)
{
    uint32_t word;
    take(item, &word, sizeof word);
    return word;
}

static uint32_t take_index(Item *item)
{
    uint32_t index = 0;
    take(item, &index, item->is_wide ? sizeof(uint32_t) : sizeof(uint16_t));
    return index;
}

static double take_real(Item *item)
{
    float real;
    take(item, &real, sizeof real);
    return real;
}

static Point take_point(Item *item)
{
    Point point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = take_real(item);
    return point;
}

static Linear plane_at(Reader *reader, uint32_t index)
{
    Item item = item_at(reader, PLANES, index);
    Point normal = take_point(&item);
    double distance = take_real(&item), length = point_length(normal);
    require(reader, fabs(length - 1) < 0.01 && isfinite(distance), GARBLED);
    return reader->fault ? (Linear){0} : (Linear){point_unit(normal), -distance / length};
}

static Filling filling_of(Reader *reader, int32_t contents)
{
    enum { FIRST_CURRENT = -9, LAST_CURRENT = -14 };
    if (contents <= FIRST_CURRENT && contents >= LAST_CURRENT)
        return FILLING_WATER;
    bool is_known = contents >= FILLING_SKY && contents < 0;
    reader->has_unknown_contents |= !is_known;
    return is_known ? contents : FILLING_AIR;
}

/* What is not a node counts down from -1: a leaf's index, or in the player's hull its contents.
 * Large BSP29 files use all 16 bits for nodes, so the sign alone does not tell. */
static int child_of(Reader *reader, Hull hull, uint32_t number, bool is_wide)
{
    if (number < count_of(reader, hull == HULL_SEEN ? NODES : CLIP_NODES))
        return (int)number;
    int32_t negative = (int32_t)(is_wide ? number : number | 0xFFFF0000);
    if (hull == HULL_PLAYER)
        return filling_of(reader, negative);
    Item leaf = item_at(reader, LEAVES, ~(uint32_t)negative);
    return filling_of(reader, (int32_t)take_word(&leaf));
}

static void read_nodes(Bsp *bsp, Reader *reader, Hull hull, Lump lump)
{
    for (uint32_t i = 0; i < count_of(reader, lump); i++) {
        Item item = item_at(reader, lump, i);
        BspFileNode node = {.plane = plane_at(reader, take_word(&item))};
        for (int side = 0; side < 2; side++)
            node.child[side] = child_of(reader, hull, take_index(&item), item.is_wide);
        arrput(bsp->nodes[hull], node);
    }
}

static uint32_t texture_count(const Wad *wad)
{
    uint32_t count = 0;
    file_read(&wad->file, 0, &count, sizeof count);
    return count < WAD_LUMP_LIMIT ? count : WAD_LUMP_LIMIT;
}

/* A texture may be only a name, or not even that, if the compiler did not find it. */
static void read_texture(Wad *wad, uint32_t index, char name[WAD_NAME_SIZE + 1])
{
    uint32_t offset;
    WadTexture header;
    if (index >= texture_count(wad) ||
        !file_read(&wad->file, (index + 1ULL) * sizeof offset, &offset, sizeof offset) ||
        !file_read(&wad->file, offset, &header, sizeof header)) {
        snprintf(name, WAD_NAME_SIZE + 1, "#%u", index);
        return;
    }
    wad_name(name, header.name);
    if (header.mips[0])
        shput(wad->textures, name, offset);
}

static void read_mappings(Bsp *bsp, Reader *reader)
{
    bsp->textures.file = reader->lumps[TEXTURES];
    sh_new_arena(bsp->textures.textures);
    for (uint32_t i = 0; i < texture_count(&bsp->textures); i++) /* no face names most frames */
        read_texture(&bsp->textures, i, (char[WAD_NAME_SIZE + 1]){0});
    for (uint32_t i = 0; i < count_of(reader, MAPPINGS); i++) {
        Item item = item_at(reader, MAPPINGS, i);
        BspMapping mapping = {0};
        for (int axis = 0; axis < 2; axis++) {
            mapping.axes[axis].gradient = take_point(&item);
            mapping.axes[axis].offset = take_real(&item);
        }
        read_texture(&bsp->textures, take_word(&item), mapping.texture);
        arrput(bsp->mappings, mapping);
    }
}

/* A negative edge is run along backward. */
static Point corner_at(Reader *reader, uint64_t index)
{
    Item use = item_at(reader, FACE_EDGES, index);
    int64_t number = (int32_t)take_word(&use);
    Item edge = item_at(reader, EDGES, number < 0 ? -number : number);
    if (number < 0)
        take_index(&edge);
    Item vertex = item_at(reader, VERTICES, take_index(&edge));
    Point corner = take_point(&vertex);
    require(reader, scene_bounds_fit(&(Bounds){corner, corner}), TOO_FAR);
    return corner;
}

static Polygon read_polygon(Reader *reader, uint64_t first, uint32_t count)
{
    require(reader, count <= FACE_CORNER_LIMIT, GARBLED);
    require(reader, (reader->corner_count += count) <= BSP_ITEM_LIMIT, TOO_MANY);
    if (reader->fault)
        return (Polygon){0};
    Point corners[FACE_CORNER_LIMIT];
    for (uint32_t i = 0; i < count; i++)
        corners[count - 1 - i] = corner_at(reader, first + i); /* the file's go clockwise */
    return polygon_copy(corners, (int)count);
}

static void read_faces(Bsp *bsp, Reader *reader)
{
    for (uint32_t i = 0; i < count_of(reader, FACES); i++) {
        Item item = item_at(reader, FACES, i);
        BspFace face = {.plane = plane_at(reader, take_index(&item))};
        if (take_index(&item))
            face.plane = linear_negate(face.plane);
        uint32_t first_corner = take_word(&item);
        face.polygon = read_polygon(reader, first_corner, take_index(&item));
        uint32_t mapping = take_index(&item);
        require(reader, mapping < count_of(reader, MAPPINGS), GARBLED);
        face.mapping = reader->fault ? NULL : &bsp->mappings[mapping];
        take(&item, face.styles, sizeof face.styles);
        face.light = take_word(&item);
        arrput(bsp->faces, face);
    }
}

static void read_models(Bsp *bsp, Reader *reader)
{
    enum { UNUSED_WORDS = 3 }; /* two hulls for monsters, and a count of leaves */
    require(reader, count_of(reader, MODELS) > 0, GARBLED);
    for (uint32_t i = 0; i < count_of(reader, MODELS); i++) {
        Item item = item_at(reader, MODELS, i);
        BspModel model;
        model.bounds.low = take_point(&item);
        model.bounds.high = take_point(&item);
        take_point(&item);
        for (Hull hull = 0; hull < HULL_COUNT; hull++)
            model.roots[hull] = child_of(reader, hull, take_word(&item), true);
        item.next += UNUSED_WORDS * sizeof(uint32_t);
        uint64_t first = take_word(&item), count = take_word(&item);
        require(reader, first + count <= count_of(reader, FACES), GARBLED);
        model.first_face = (int)first;
        model.face_count = (int)count;
        arrput(bsp->models, model);
    }
}

static const char *read_header(Reader *reader, const FileBytes *file)
{
    static const char CUT_OFF[] = "the file is cut off; compile or copy it again";
    uint32_t version = 0;
    file_read(file, 0, &version, sizeof version);
    reader->is_wide = memcmp(&version, "BSP2", sizeof version) == 0;
    if (version != VERSION_QUAKE && !reader->is_wide)
        return "not a level compiled for Quake, as BSP29 or BSP2; open its .map file";
    struct {
        uint32_t offset, size;
    } places[LUMP_COUNT];
    if (!file_read(file, sizeof version, places, sizeof places))
        return CUT_OFF;
    for (Lump lump = 0; lump < LUMP_COUNT; lump++) {
        if (!file_holds(file, places[lump].offset, places[lump].size))
            return CUT_OFF;
        reader->lumps[lump] = (FileBytes){file->bytes + places[lump].offset, places[lump].size};
        if (ITEM_SIZES[lump][0] && count_of(reader, lump) > BSP_ITEM_LIMIT)
            return TOO_MANY;
    }
    return NULL;
}

/* The directory follows the lump that ends last, at a multiple of four bytes. */
static void read_extra_lumps(Bsp *bsp, const Reader *reader, const FileBytes *file)
{
    uint64_t end = 0;
    for (Lump lump = 0; lump < LUMP_COUNT; lump++) {
        uint64_t own = reader->lumps[lump].bytes - file->bytes + reader->lumps[lump].size;
        end = own > end ? own : end;
    }
    end = (end + 3) / 4 * 4;
    struct {
        char magic[4];
        uint32_t count;
    } header;
    if (!file_read(file, end, &header, sizeof header) || memcmp(header.magic, "BSPX", 4) != 0)
        return;
    BspxLump lump;
    for (uint64_t i = 0; i < header.count &&
                         file_read(file, end + sizeof header + i * sizeof lump, &lump, sizeof lump);
         i++)
        arrput(bsp->extra_lumps, lump);
}

const char *bsp_read(Bsp *bsp, const FileBytes *file)
{
    Reader reader = {0};
    reader.fault = read_header(&reader, file);
    *bsp = (Bsp){.entities = reader.lumps[ENTITIES], .light = reader.lumps[LIGHT]};
    read_models(bsp, &reader);
    read_nodes(bsp, &reader, HULL_SEEN, NODES);
    read_nodes(bsp, &reader, HULL_PLAYER, CLIP_NODES);
    read_mappings(bsp, &reader);
    read_faces(bsp, &reader);
    if (!reader.fault)
        read_extra_lumps(bsp, &reader, file);
    bsp->has_unknown_contents = reader.has_unknown_contents;
    return reader.fault;
}

void bsp_free(Bsp *bsp)
{
    FOR_EACH (face, bsp->faces)
        polygon_free(&face->polygon);
    arrfree(bsp->faces);
    arrfree(bsp->models);
    arrfree(bsp->mappings);
    arrfree(bsp->extra_lumps);
    for (Hull hull = 0; hull < HULL_COUNT; hull++)
        arrfree(bsp->nodes[hull]);
    shfree(bsp->textures.textures);
}
