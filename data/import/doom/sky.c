/* Doom's sky texture as a panorama. The texture ends 32 degrees above the horizon, so above that it
 * is mirrored and fades into its own mean colour. */
#include "data/import/doom/importer.h"
#include "data/import/textures/textures.h"

enum {
    HORIZON_ROW = 100,
    PANORAMA_HEIGHT = 4 * HORIZON_ROW,
    TEXELS_PER_TURN = 1024,
    FADE_ROWS = 40,
    EDGE_ROWS = 8, /* rows at the top or bottom whose mean colour is faded to */
};

static DoomName sky_name(DoomName level)
{
    DoomName name = doom_name("SKY1");
    if (level.text[0] == 'E' && level.text[1] >= '1' && level.text[1] <= '4')
        name.text[3] = level.text[1];
    long number = strtol(level.text + 3, NULL, 10);
    if (level.text[0] == 'M' && number > 11)
        name.text[3] = number > 20 ? '3' : '2';
    return name;
}

static Point point_of(Rgb colour)
{
    return point_make(colour.red, colour.green, colour.blue);
}

static Point mean_colour(const SceneTexture *strip, int first_row)
{
    Point sum = {0};
    int count = EDGE_ROWS * strip->width;
    for (int i = 0; i < count; i++)
        sum = point_add(sum, point_of(strip->texels[first_row * strip->width + i].colour));
    return point_scale(sum, 1.0 / count);
}

/* Fills one row of the panorama from row `row` of the sky texture, which may lie outside it. */
static void fill_row(SceneTexel *texels, const SceneTexture *strip, int row)
{
    int outside = int_max(int_max(-row, row - strip->height + 1), 0);
    int mirrored = int_clamp(row < 0 ? outside : row - 2 * outside, 0, strip->height - 1);
    Point mean = mean_colour(strip, row < 0 ? 0 : strip->height - EDGE_ROWS);
    double faded = fmin((double)outside / FADE_ROWS, 1);
    for (int x = 0; x < strip->width; x++) {
        Point own = point_of(strip->texels[mirrored * strip->width + x].colour);
        Vector colour = point_fixed(point_along(own, point_subtract(mean, own), faded), 0);
        texels[x].colour = (Rgb){colour.x, colour.y, colour.z};
    }
}

void doom_add_sky(DoomImporter *importer)
{
    Scene *scene = importer->scene;
    int index =
        doom_textures_get(&importer->textures, DOOM_TEXTURE_WALL, sky_name(importer->map.name))
            .texture;
    const SceneTexture *strip = &scene->textures[index];
    SceneTexture panorama = texture_create("sky", strip->width, PANORAMA_HEIGHT);
    for (int y = 0; y < PANORAMA_HEIGHT; y++)
        fill_row(&panorama.texels[y * strip->width], strip, y - PANORAMA_HEIGHT / 2 + HORIZON_ROW);
    scene->sky_texture = COUNT(scene->textures);
    scene->panorama_width = TEXELS_PER_TURN;
    arrput(scene->textures, panorama);
}
