#include "data/import/model/terrain.h"

#include "data/import/base/noise.h"
#include "data/import/files/file_bytes.h"
#include "data/import/textures/image.h"

enum { TILE_CELLS = 32, DEFAULT_SPACING = 32 }; /* each tile becomes one MeshPart */
enum { NOISE_SIDE = 256 };
_Static_assert((TILE_CELLS + 1) * (TILE_CELLS + 1) <= PART_VERTEX_LIMIT, "a tile is one part");

typedef struct HeightField {
    GreyImage image;
    TerrainShape shape;
    double steps[2]; /* units between samples, along X and Y */
    int lowest, highest;
    double *noise; /* a tiling square of noise for the colours; NULL if there is a texture */
} HeightField;

bool terrain_has_extension(const char *path)
{
    return file_has_extension(path, ".png") || file_has_extension(path, ".tga") ||
           file_has_extension(path, ".jpg") || file_has_extension(path, ".jpeg");
}

static Point position_at(const HeightField *field, int column, int row)
{
    const GreyImage *image = &field->image;
    column = int_clamp(column, 0, image->width - 1);
    row = int_clamp(row, 0, image->height - 1);
    return point_make((column - (image->width - 1) / 2.0) * field->steps[0],
                      ((image->height - 1) / 2.0 - row) * field->steps[1],
                      image->values[row * image->width + column] * field->shape.height /
                          UINT16_MAX);
}

/* A sample's normal: that of the polygon of its four neighbours, which favours neither diagonal. */
static Point normal_at(const HeightField *field, int column, int row)
{
    Point outline[] = {position_at(field, column + 1, row), position_at(field, column, row - 1),
                       position_at(field, column - 1, row), position_at(field, column, row + 1)};
    return point_unit(polygon_area_normal(&(Polygon){outline, 4}));
}

static Point blend(Point from, Point to, double value, double start, double end)
{
    return point_along(from, point_subtract(to, from),
                       fmin(fmax((value - start) / (end - start), 0), 1));
}

static double *make_noise(void)
{
    double *noise = NULL;
    for (int row = 0; row < NOISE_SIDE; row++)
        for (int column = 0; column < NOISE_SIDE; column++)
            arrput(noise,
                   noise_fractal((double)column / NOISE_SIDE, (double)row / NOISE_SIDE, 32, 4, 0) -
                       0.5);
    return noise;
}

static Point ground_colour(const HeightField *field, int column, int row, double flatness)
{
    static const Point SAND = {{178, 162, 118}}, GRASS = {{84, 122, 58}}, HEATH = {{112, 116, 70}},
                       ROCK = {{122, 110, 100}}, SNOW = {{226, 230, 238}};
    int value = field->image.values[row * field->image.width + column];
    double noise = field->noise[row % NOISE_SIDE * NOISE_SIDE + column % NOISE_SIDE];
    double height =
        (value - field->lowest) / fmax(field->highest - field->lowest, 1) + 0.15 * noise;
    Point colour = blend(blend(SAND, GRASS, height, 0.02, 0.1), HEATH, height, 0.3, 0.6);
    colour = blend(blend(colour, ROCK, height, 0.6, 0.75), SNOW, height, 0.82, 0.9);
    return point_scale(blend(colour, ROCK, flatness, 0.86, 0.72), 0.95 + 0.3 * noise);
}

static MeshVertex vertex_at(const HeightField *field, int column, int row)
{
    MeshVertex vertex = {.uv = {(float)(field->shape.repeats * column / (field->image.width - 1)),
                                (float)(field->shape.repeats * row / (field->image.height - 1))}};
    Point normal = normal_at(field, column, row);
    mesh_set_point(vertex.position, position_at(field, column, row));
    mesh_set_point(vertex.normal, normal);
    Point colour =
        field->noise ? ground_colour(field, column, row, normal.z) : point_make(255, 255, 255);
    for (int i = 0; i < 3; i++)
        vertex.colour[i] = (uint8_t)fmin(colour.axis[i], 255);
    return vertex;
}

/* Each cell is cut along its more level diagonal, so that ridges and gullies stay whole. */
static void add_cell(Mesh *tile, uint32_t top_left, uint32_t columns)
{
    const uint32_t outline[] = {top_left, top_left + columns, top_left + columns + 1, top_left + 1};
    float heights[4];
    for (int i = 0; i < 4; i++)
        heights[i] = tile->vertices[outline[i]].position[2];
    int first = fabsf(heights[0] - heights[2]) > fabsf(heights[1] - heights[3]);
    static const int CORNERS[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        arrput(tile->corners, outline[(first + CORNERS[i]) % 4]);
}

static Mesh make_tile(const HeightField *field, int left, int top)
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

/* Filters a row of `count` values at `place`, with a tent filter that narrows toward the row's
 * ends. So an even slope stays even, and the edges keep their heights. */
static uint16_t mean_around(const uint16_t *values, int count, int stride, double place, int radius)
{
    radius = int_min(radius, 1 + (int)fmin(place, count - 1 - place));
    double sum = 0;
    for (int i = (int)place - radius + 1; i < place + radius && i < count; i++)
        sum += values[i * stride] * (radius - fabs(i - place));
    return (uint16_t)lrint(sum / (radius * radius));
}

/* Downsamples by about `factor` along an axis. The first and last samples stay where they are. */
static void reduce(HeightField *field, int axis, int factor)
{
    GreyImage old = field->image, *image = &field->image;
    int count = axis ? old.height : old.width, cells = (count - 2) / factor + 1;
    *(axis ? &image->height : &image->width) = cells + 1;
    image->values = calloc((size_t)image->width * image->height, sizeof *image->values);
    field->steps[axis] *= (double)(count - 1) / cells;
    for (int row = 0; row < image->height; row++)
        for (int column = 0; column < image->width; column++)
            image->values[row * image->width + column] = mean_around(
                old.values + (axis ? column : row * old.width), count, axis ? old.width : 1,
                (double)(axis ? row : column) * (count - 1) / cells, factor);
    free(old.values);
}

/* Fills in the default spacing and height from the image's size, and then downsamples the image if
 * it is too large. */
static void fit_height_field(HeightField *field, const char *path, Report *report)
{
    GreyImage given = field->image;
    TerrainShape *shape = &field->shape;
    int cells = int_max(given.width, given.height) - 1;
    if (shape->spacing == 0)
        shape->spacing = int_min(DEFAULT_SPACING, LEVEL_EXTENT * 2 / cells * 4 / 5);
    if (shape->height == 0)
        shape->height = cells * shape->spacing / 8;
    field->steps[0] = field->steps[1] = shape->spacing;
    if (cells < TERRAIN_SIDE_LIMIT)
        return;
    for (int axis = 0; axis < 2; axis++)
        reduce(field, axis, (cells - 1) / (TERRAIN_SIDE_LIMIT - 1) + 1);
    report_warning(report, path, 0,
                   "the height map is reduced from %dx%d to %dx%d, and keeps its size in the world",
                   given.width, given.height, field->image.width, field->image.height);
}

const char *terrain_load(SceneMaster *master, const char *path, const TerrainShape *shape,
                         Report *report)
{
    HeightField field = {.shape = *shape, .lowest = UINT16_MAX};
    const char *error = image_load_grey(&field.image, path);
    if (error)
        return error;
    if (int_min(field.image.width, field.image.height) < 2) {
        free(field.image.values);
        return "a height map must have at least 2 pixels a side";
    }
    fit_height_field(&field, path, report);
    int width = field.image.width, height = field.image.height;
    for (int i = 0; i < width * height; i++) {
        field.lowest = int_min(field.lowest, field.image.values[i]);
        field.highest = int_max(field.highest, field.image.values[i]);
    }
    field.noise = shape->texture == NO_TEXTURE ? make_noise() : NULL;
    *master = (SceneMaster){.is_grid = true};
    for (int top = 0; top < height - 1; top += TILE_CELLS)
        for (int left = 0; left < width - 1; left += TILE_CELLS)
            master_add(master, make_tile(&field, left, top));
    free(field.image.values);
    arrfree(field.noise);
    return NULL;
}
