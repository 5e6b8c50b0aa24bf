/* Textures that move or can be seen through. The eye looks at a sheet, with a grey wall behind it.
 */
#include <stdlib.h>
#include <string.h>

#include "data/import/textures/textures.h"
#include "render/surface/texture_animation.h"
#include "tests/support/baked.h"
#include "tests/support/map_text.h"
#include "tests/support/render_fixture.h"
#include "tests/support/suite.h"

enum { WALL = 80, SIZE = 64 };
static Baked room;
static RenderFixture fixture;

static void paint(SceneTexture *texture, uint8_t left, SceneTexel right)
{
    for (int i = 0; i < texture->width * texture->height; i++)
        texture->texels[i] = i % texture->width < texture->width / 2
                                 ? (SceneTexel){{left, left, left}, TEXEL_PLAIN}
                                 : right;
}

/* Gives the scene, and the sheet's texture in it. The sheet's left half is 240, and its right 160.
 */
static Scene scene_with(const char *name, SceneTexture **sheet)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", "_wateralpha=0.25");
    map_text_room(&map, point_make(-256, -256, -256), point_make(256, 256, 256), "wall");
    map_text_box(&map, point_make(64, -SIZE, -SIZE), point_make(256, SIZE, SIZE), name);
    map_text_entity(&map, "info_player_start", "origin=0 0 0");
    map_text_entity(&map, "light", "origin=0 0 0;_color=1 0.9 0.8");
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    FOR_EACH (texture, scene.textures) {
        bool is_sheet = strcmp(texture->name, name) == 0;
        uint8_t right = is_sheet ? 160 : WALL;
        paint(texture, is_sheet ? 240 : WALL, (SceneTexel){{right, right, right}, TEXEL_PLAIN});
        *sheet = is_sheet ? texture : *sheet;
    }
    if (!*sheet)
        abort();
    return scene;
}

static void open_room(Scene scene, int height)
{
    room = baked_from_scene(scene);
    fixture =
        fixture_open(&room.level, (RendererOptions){.width = height * 8 / 5, .height = height});
}

static void close_room(void)
{
    fixture_close(&fixture);
    baked_free(&room);
}

/* The grey at `y` on the sheet. */
static int seen(double y, uint32_t milliseconds)
{
    fixture_draw(&fixture,
                 &(View){.fov = FIXED16(90), .mode = VIEW_UNLIT, .milliseconds = milliseconds});
    return fixture_colour(&fixture, (int)(fixture.frame->width / 2.0 * (1 - y / 64)),
                          fixture.frame->height / 2)
        .green;
}

START_TEST(the_wall_shows_through_the_holes_of_a_fence)
{
    SceneTexture *sheet = NULL;
    Scene scene = scene_with("{fence", &sheet);
    paint(sheet, 240, (SceneTexel){.kind = TEXEL_CLEAR});
    open_room(scene, _i ? 200 : 400);
    ck_assert_int_le(abs(seen(12, 0) - 240), 8);
    ck_assert_int_le(abs(seen(-12, 0) - WALL), 8);
    close_room();
}
END_TEST

START_TEST(water_is_clear_by_its_key_and_ripples)
{
    SceneTexture *sheet = NULL;
    open_room(scene_with("*water", &sheet), _i ? 200 : 400);
    ck_assert_int_le(abs(seen(4, 0) - (240 + 3 * WALL) / 4), 8);
    ck_assert_int_le(abs(seen(-12, 0) - (160 + 3 * WALL) / 4), 8);
    bool has_moved = false; /* its stripe's edge sways across this point */
    for (uint32_t time = 0; time < 5000; time += 500)
        has_moved |= abs(seen(-5, time) - seen(-5, 0)) > 10;
    ck_assert(has_moved);
    close_room();
}
END_TEST

START_TEST(frames_take_turns)
{
    SceneTexture *sheet = NULL;
    Scene scene = scene_with("sign", &sheet);
    SceneTexture second = texture_create("second", sheet->width, sheet->height);
    paint(&second, 20, (SceneTexel){{20, 20, 20}, TEXEL_PLAIN});
    second.motion = sheet->motion = MOTION_FRAMES;
    second.frame_seconds = sheet->frame_seconds = 0.2;
    second.next = (int)(sheet - scene.textures);
    sheet->next = COUNT(scene.textures);
    arrput(scene.textures, second);
    open_room(scene, 400);
    for (uint32_t time = 100; time < 1000; time += 200)
        ck_assert_int_le(abs(seen(12, time) - (time / 200 % 2 ? 20 : 240)), 8);
    close_room();
}
END_TEST

START_TEST(a_sky_s_front_layer_scrolls_twice_as_fast)
{
    enum { SIDE = 16, AREA = SIDE * SIDE * 85 / 64 };
    uint8_t texels[2][AREA] = {0};
    memset(texels[1], CLEAR_TEXEL, AREA);
    texels[0][5 * SIDE + 6] = 1;
    texels[1][9 * SIDE + 12] = 2;
    const Texture layers[] = {{.width = SIDE, .height = SIDE, .next = 1, .motion = MOTION_SCROLLS},
                              {AREA, .width = SIDE, .height = SIDE, .next = 1}};
    const Level level = {.textures = layers, .texture_count = 2, .texels = texels[0]};
    static _Alignas(ARENA_ALIGNMENT) uint8_t memory[4096];
    TextureAnimator animator;
    animator_init(&animator, &(Arena){memory, sizeof memory, 0}, &level, 25);
    animator.milliseconds = 500; /* 8 texels a second */
    animator_prepare(&animator, 0, 0);
    for (int i = 0; i < SIDE * SIDE; i++)
        ck_assert_int_eq(animator_texels(&animator, 0, 0)[i], i == 1 * SIDE + 2   ? 1
                                                              : i == 1 * SIDE + 4 ? 2
                                                                                  : 0);
}
END_TEST

static Scene open_air(void)
{
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(-256, -256, -256), point_make(256, 256, 256), "sky1");
    map_text_entity(&map, "info_player_start", "origin=0 0 0");
    Scene scene = scene_from_text(map.text);
    map_text_free(&map);
    return scene;
}

static SceneTexel grey_texel(bool is_light)
{
    return (SceneTexel){is_light ? (Rgb){240, 240, 240} : (Rgb){WALL, WALL, WALL}, TEXEL_PLAIN};
}

/* How often the frame changes between light and dark along 40 pixels. */
static int changes_along(int x, int y, int step_x, int step_y)
{
    int changes = 0;
    for (int i = 0; i < 40; i++, x += step_x, y += step_y)
        changes += (fixture_colour(&fixture, x, y).green > 160) !=
                   (fixture_colour(&fixture, x + step_x, y + step_y).green > 160);
    return changes;
}

START_TEST(clouds_are_flattened_at_the_horizon)
{
    Scene scene = open_air();
    for (int i = 0; i < SKY_SIZE * SKY_SIZE; i++)
        scene.textures[scene.sky_texture].texels[i] = grey_texel((i / 8 + i / SKY_SIZE / 8) % 2);
    open_room(scene, 400);
    fixture_draw(&fixture, &(View){.fov = FIXED16(90)});
    int upright = 0, level = 0;
    for (int i = 0; i < 40; i++) {
        upright += changes_along(300 + i, 159, 0, 1);
        level += changes_along(300, 159 + i, 1, 0);
    }
    ck_assert_int_gt(upright, level);
    close_room();
}
END_TEST

/* The middle rows of the picture are light, down to its horizon. With a panorama 1,024 wide the
 * last 60 of them reach 20 degrees up, which is 118 pixels. */
START_TEST(a_skyline_stands_on_the_horizon)
{
    Scene scene = open_air();
    SceneTexture skyline = texture_create("skyline", 512, 128);
    for (int i = 0; i < 512 * 128; i++)
        skyline.texels[i] = grey_texel(i / 512 >= 52 && i / 512 < 112);
    scene.sky_texture = COUNT(scene.textures);
    scene.panorama_width = 1024;
    scene.sky_is_skyline = true;
    arrput(scene.textures, skyline);
    open_room(scene, 400);
    fixture_draw(&fixture, &(View){.fov = FIXED16(90)});
    const int rows[] = {200 - 124, 200 - 112, 197, 203};
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(fixture_colour(&fixture, 320, rows[i]).green > 160, i == 1 || i == 2);
    close_room();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_wall_shows_through_the_holes_of_a_fence, 0, 2);
    tcase_add_loop_test(tests, water_is_clear_by_its_key_and_ripples, 0, 2);
    tcase_add_test(tests, frames_take_turns);
    tcase_add_test(tests, clouds_are_flattened_at_the_horizon);
    tcase_add_test(tests, a_skyline_stands_on_the_horizon);
    tcase_add_test(tests, a_sky_s_front_layer_scrolls_twice_as_fast);
}
