#include "data/import/model/terrain.h"

#include "data/import/file_bytes.h"
#include "data/import/image.h"
#include "data/import/noise.h"

enum { TILE_CELLS = 32, USUAL_SPACING = 32 }; /* a tile is what becomes one part */
enum { PATCHES_SIDE = 256 };
_Static_assert((TILE_CELLS + 1) * (TILE_CELLS + 1) <= PART_VERTEX_LIMIT, "a tile is one part");

typedef struct Field {
    GreyImage image;
    TerrainShape shape;
    int lowest, highest;
    double *patches; /* a square of noise that repeats, or NULL if it has a texture */
} Field;

bool terrain_is_named(const char *path)
{
    return file_has_extension(path, ".png") || file_has_extension(path, ".tga") ||
           file_has_extension(path, ".jpg") || file_has_extension(path, ".jpeg");
}

static Point position_at(const Field *field, int column, int row)
{
    const GreyImage *image = &field->image;
    column = int_clamp(column, 0, image->width - 1);
    row = int_clamp(row, 0, image->height - 1);
    return point_make((column - (image->width - 1) / 2.0) * field->shape.spacing,
                      ((image->height - 1) / 2.0 - row) * field->shape.spacing,
                      image->values[row * image->width + column] * field->shape.height /
                          UINT16_MAX);
}

/* That of the four neighbours as one polygon, which favours neither diagonal. */
static Point normal_at(const Field *field, int column, int row)
{
    Point ring[] = {position_at(field, column + 1, row), position_at(field, column, row - 1),
                    position_at(field, column - 1, row), position_at(field, column, row + 1)};
    return point_unit(polygon_area_normal(&(Polygon){ring, 4}));
}

static Point blend(Point from, Point to, double value, double start, double end)
{
    return point_along(from, point_subtract(to, from),
                       fmin(fmax((value - start) / (end - start), 0), 1));
}

static double *make_patches(void)
{
    double *patches = NULL;
    for (int row = 0; row < PATCHES_SIDE; row++)
        for (int column = 0; column < PATCHES_SIDE; column++)
            arrput(patches, noise_layers((double)column / PATCHES_SIDE, (double)row / PATCHES_SIDE,
                                         32, 4, 0) -
                                0.5);
    return patches;
}

static Point ground_colour(const Field *field, int column, int row, double flatness)
{
    static const Point SAND = {{178, 162, 118}}, GRASS = {{84, 122, 58}}, HEATH = {{112, 116, 70}},
                       ROCK = {{122, 110, 100}}, SNOW = {{226, 230, 238}};
    int value = field->image.values[row * field->image.width + column];
    double patches = field->patches[row % PATCHES_SIDE * PATCHES_SIDE + column % PATCHES_SIDE];
    double height =
        (value - field->lowest) / fmax(field->highest - field->lowest, 1) + 0.15 * patches;
    Point colour = blend(blend(SAND, GRASS, height, 0.02, 0.1), HEATH, height, 0.3, 0.6);
    colour = blend(blend(colour, ROCK, height, 0.6, 0.75), SNOW, height, 0.82, 0.9);
    return point_scale(blend(colour, ROCK, flatness, 0.86, 0.72), 0.95 + 0.3 * patches);
}

static MeshVertex vertex_at(const Field *field, int column, int row)
{
    MeshVertex vertex = {
        .repeats = {(float)(field->shape.repeats * column / (field->image.width - 1)),
                    (float)(field->shape.repeats * row / (field->image.height - 1))}};
    Point normal = normal_at(field, column, row);
    mesh_set_point(vertex.position, position_at(field, column, row));
    mesh_set_point(vertex.normal, normal);
    Point colour =
        field->patches ? ground_colour(field, column, row, normal.z) : point_make(255, 255, 255);
    for (int i = 0; i < 3; i++)
        vertex.colour[i] = (uint8_t)fmin(colour.axis[i], 255);
    return vertex;
}

/* Each cell is cut along its more level diagonal, so that ridges and gullies stay whole. */
static void add_cell(Mesh *tile, uint32_t top_left, uint32_t columns)
{
    const uint32_t ring[] = {top_left, top_left + columns, top_left + columns + 1, top_left + 1};
    float heights[4];
    for (int i = 0; i < 4; i++)
        heights[i] = tile->vertices[ring[i]].position[2];
    int first = fabsf(heights[0] - heights[2]) > fabsf(heights[1] - heights[3]);
    static const int CORNERS[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        arrput(tile->corners, ring[(first + CORNERS[i]) % 4]);
}

static Mesh make_tile(const Field *field, int left, int top)
{
    int columns = int_min(TILE_CELLS + 1, field->image.width - left);
    int rows = int_min(TILE_CELLS + 1, field->image.height - top);
    Mesh tile = {.texture = field->shape.texture};
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            arrput(tile.vertices, vertex_at(field, left + column, top + row));
            if (row && column)
                add_cell(&tile, (row - 1) * columns + column - 1, columns);
        }
    return tile;
}

const char *terrain_load(SceneMaster *master, const char *path, const TerrainShape *shape)
{
    Field field = {.shape = *shape, .lowest = UINT16_MAX};
    const char *fault = image_load_grey(&field.image, path);
    if (fault)
        return fault;
    int width = field.image.width, height = field.image.height;
    _Static_assert(TERRAIN_SIDE_LIMIT == 2049, "the message states the limit");
    if (int_min(width, height) < 2 || int_max(width, height) > TERRAIN_SIDE_LIMIT) {
        free(field.image.values);
        return "a height map must have from 2 to 2049 pixels a side";
    }
    for (int i = 0; i < width * height; i++) {
        field.lowest = int_min(field.lowest, field.image.values[i]);
        field.highest = int_max(field.highest, field.image.values[i]);
    }
    int cells = int_max(width, height) - 1;
    if (shape->spacing == 0)
        field.shape.spacing = int_min(USUAL_SPACING, LEVEL_EXTENT * 2 / cells * 4 / 5);
    if (shape->height == 0)
        field.shape.height = cells * field.shape.spacing / 8;
    field.patches = shape->texture == NO_TEXTURE ? make_patches() : NULL;
    *master = (SceneMaster){.is_grid = true};
    for (int top = 0; top < height - 1; top += TILE_CELLS)
        for (int left = 0; left < width - 1; left += TILE_CELLS)
            master_add(master, make_tile(&field, left, top));
    free(field.image.values);
    arrfree(field.patches);
    return NULL;
}
