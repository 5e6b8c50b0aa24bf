#include <stdio.h>
#include <string.h>

#include "data/import/model/model.h"
#include "data/import/model/terrain.h"
#include "tests/support/imported.h"
#include "tests/support/map_text.h"
#include "tests/support/shapes.h"
#include "tests/support/suite.h"

static Scratch scratch;
static Scene scene;

static void set_up(void)
{
    scratch = scratch_create();
    scene = (Scene){0};
}

static void tear_down(void)
{
    scene_free(&scene);
    scratch_remove(&scratch);
}

static const char *write_text(const char *name, const char *text)
{
    return scratch_write(&scratch, name, text, strlen(text));
}

static SceneMaster load(const char *path, double crease)
{
    Model model;
    Report report = {0};
    ck_assert_msg(model_load(&model, path, crease, &scene, &(FileSearch){.report = &report}), "%s",
                  report.error);
    Affine same = affine_uniform_scale(1);
    SceneMaster whole = model_flatten(&model, &same);
    model_add_lamps(&model, &same, &scene, &report);
    model_free(&model);
    return whole;
}

START_TEST(ordinary_forms_of_an_obj_are_alike)
{
    static const char *const FORMS[] = {
        "\xEF\xBB\xBFv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n",
        "v 0 0 0\r\nv 2 0 0\r\nv 0 3 0\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 2 0 0\rv 0 3 0\rf 1 2 3\r",
        "  v 0 0 0 # 1 2\n\tv 2 0 0 \n v 0 3 0\n  f 1 2 3 # a face\n",
        "# from C:\\models\\\nv .0 0 0\nv 2,0 0,0 0,0\nv 0, 3, 0\nf 01 +2 \\\n 003\n",
        "v 0 0 0 1\nv 4 0 0 2\nV 0 3 0\nvt 0\nF 1 2 3\n\x1A",
        "# caf\xE9\nv\t0 0 0\nv 2.0E0 -0 0\nv 0 3 0\nf -3 -2 -1",
    };
    SceneMaster clean = load(write_text("a.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"), 50);
    SceneMaster other = load(write_text("B.OBJ", FORMS[_i]), 50);
    ck_assert_double_eq(master_area(&clean), 3);
    ck_assert_int_eq(COUNT(other.meshes->vertices), 3);
    ck_assert_mem_eq(clean.meshes->vertices, other.meshes->vertices, 3 * sizeof(MeshVertex));
    master_free(&clean);
    master_free(&other);
}
END_TEST

/* A fan from the first corner would cover the notch. */
START_TEST(a_concave_face_keeps_its_shape)
{
    SceneMaster ell =
        load(write_text("ell.obj",
                        "v 3 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nv 0 0 0\nv 3 0 0\nf 1 2 3 4 5 6\n"),
             50);
    ck_assert_double_eq_tol(master_area(&ell), 5, 1e-6);
    for (int i = 0; i < master_triangle_count(&ell); i++)
        ck_assert(mesh_area_normal(ell.meshes, i).z > 0);
    master_free(&ell);
}
END_TEST

START_TEST(a_binary_stl_may_begin_with_solid)
{
    uint8_t file[84 + 50] = "solid made by something";
    file[80] = 1;
    memcpy(file + 84, (float[]){0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 2, 0}, 48);
    SceneMaster triangle = load(scratch_write(&scratch, "a.stl", file, sizeof file), 50);
    ck_assert_double_eq(master_area(&triangle), 4);
    assert_point(mesh_point(triangle.meshes->vertices->normal), 0, 0, 1);
    master_free(&triangle);
}
END_TEST

/* One triangle whose first texel is white, and which faces up: Quake winds them clockwise. */
START_TEST(a_quake_model_stands_upright_in_its_skin)
{
    struct {
        char magic[4];
        int32_t version;
        float scale[3], origin[3], radius, eye[3];
        int32_t skins, width, height, vertices, triangles, frames, unused[3], skin_kind;
        uint8_t skin[8 * 8];
        int32_t texels[3][3], is_front, corners[3], frame_kind;
        uint8_t bounds[8], name[16], places[3][4];
    } file = {"IDPO",
              6,
              {1, 1, 1},
              .skins = 1,
              8,
              8,
              3,
              1,
              1,
              .texels = {{0}, {0, 7, 0}, {0, 0, 7}},
              1,
              {0, 1, 2},
              .places = {{0, 0, 9}, {0, 4, 9}, {2, 0, 9}}};
    file.skin[0] = 254;
    SceneMaster lying = load(scratch_write(&scratch, "a.mdl", &file, sizeof file), 50);
    Affine upright = model_upright(1);
    Mesh mesh = mesh_transformed(lying.meshes, &upright);
    assert_point(affine_bounds(&upright, &lying.bounds).high, 2, 4, 9);
    assert_point(mesh_area_normal(&mesh, 0), 0, 0, 4);
    ck_assert_int_eq(scene.textures[mesh.texture].texels[0].colour.blue, 255);
    mesh_free(&mesh);
    master_free(&lying);
}
END_TEST

START_TEST(the_crease_angle_keeps_or_rounds_a_cubes_edges)
{
    SceneMaster sharp = load(shapes_cube(&scratch), 89), round = load(shapes_cube(&scratch), 91);
    ck_assert_int_eq(COUNT(sharp.meshes->vertices), 24);
    FOR_EACH (vertex, sharp.meshes->vertices)
        ck_assert_double_eq_tol(point_dot(mesh_point(vertex->normal), mesh_point(vertex->position)),
                                1, 1e-6);
    /* Along the diagonal, however each side was cut in two. */
    FOR_EACH (vertex, round.meshes->vertices)
        ck_assert_double_eq_tol(point_dot(mesh_point(vertex->normal), mesh_point(vertex->position)),
                                sqrt(3), 1e-6);
    master_free(&sharp);
    master_free(&round);
}
END_TEST

START_TEST(normals_stay_square_to_a_stretched_and_mirrored_ball)
{
    SceneMaster ball = load(shapes_ball(&scratch, 24), 50);
    Affine stretch = affine_scale(point_make(-3, 1, 0.5));
    Mesh egg = mesh_transformed(ball.meshes, &stretch);
    FOR_EACH (vertex, egg.vertices) {
        Point at = mesh_point(vertex->position);
        ck_assert(point_dot(point_unit(point_make(at.x / 9, at.y, at.z * 4)),
                            mesh_point(vertex->normal)) > 0.995);
    }
    for (int i = 0; i < mesh_triangle_count(&egg); i++)
        ck_assert(point_dot(mesh_area_normal(&egg, i),
                            mesh_point(mesh_corner(&egg, i, 0)->position)) > 0);
    mesh_free(&egg);
    master_free(&ball);
}
END_TEST

static const char GLTF[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],"
    "'extensionsUsed':['KHR_lights_punctual'],"
    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','color':[1,0,0]}]}},"
    "'nodes':[{'translation':[10,0,0],'scale':[2,2,2],'children':[1,2]},"
    "{'translation':[0,1,0],'mesh':0},"
    "{'name':'bulb','translation':[0,0,3],'extensions':{'KHR_lights_punctual':{'light':0}}}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
    "'materials':[{'alphaMode':'%s','doubleSided':true,'pbrMetallicRoughness':"
    "{'baseColorFactor':[1,0.2176,0,1],'baseColorTexture':{'index':0}}}],"
    "'textures':[{'source':0}],'images':[{'uri':'my%%20leaf.png'}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'}],"
    "'bufferViews':[{'buffer':0,'byteLength':60}],'buffers':[{'uri':'my%%20data.bin','byteLength':"
    "60}]}";

START_TEST(a_gltf_brings_its_nodes_lamps_colours_and_holes)
{
    char text[sizeof GLTF + 8];
    snprintf(text, sizeof text, GLTF, _i ? "MASK" : "OPAQUE");
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    scratch_write(&scratch, "my data.bin",
                  (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0.25F}, 60);
    shapes_png(&scratch, "My Leaf.png", 2, 1, PNG_FORMAT_RGBA,
               (uint8_t[]){9, 200, 9, 255, 1, 2, 3, 0});
    SceneMaster leaf = load(write_text("leaf.gltf", text), 50);
    assert_point(leaf.bounds.low, 10, 2, 0);
    assert_point(leaf.bounds.high, 12, 4, 0);
    assert_point(scene.lamps->position, 10, 0, 6);
    assert_point(scene.lamps->colour, 1, 0, 0);
    ck_assert_str_eq(scene.lamps->name, "bulb");
    ck_assert(leaf.meshes->is_two_sided);
    const MeshVertex *last = mesh_corner(leaf.meshes, 0, 2);
    ck_assert_float_eq(last->uv[1], 0.25F);
    ck_assert(last->colour[0] == 255 && abs(last->colour[1] - 128) <= 1 && last->colour[2] == 0);
    const SceneTexture *texture = &scene.textures[leaf.meshes->texture];
    ck_assert_int_eq(texture->texels[0].colour.green, 200);
    ck_assert_int_eq(texture->texels[texture->width - 1].kind, _i ? TEXEL_CLEAR : TEXEL_PLAIN);
    master_free(&leaf);
}
END_TEST

START_TEST(a_height_map_has_8_or_16_bits)
{
    uint16_t deep[9] = {0, 300, 600, 0, 300, 600, 0, 300, 600};
    uint8_t shallow[9] = {0, 3, 6, 0, 3, 6, 0, 3, 6};
    const char *path = _i ? shapes_png(&scratch, "a.png", 3, 3, PNG_FORMAT_LINEAR_Y, deep)
                          : shapes_png(&scratch, "a.png", 3, 3, PNG_FORMAT_GRAY, shallow);
    SceneMaster ramp;
    ck_assert_ptr_null(terrain_load(
        &ramp, path, &(TerrainShape){4, _i ? 655.35 : 255, NO_TEXTURE, 1}, &(Report){0}));
    ck_assert_int_eq(master_triangle_count(&ramp), 8);
    FOR_EACH (vertex, ramp.meshes->vertices) {
        ck_assert_float_eq_tol(vertex->position[2], 3 + 0.75F * vertex->position[0], 1e-4F);
        ck_assert(point_dot(mesh_point(vertex->normal), point_make(-0.6, 0, 0.8)) > 0.99999);
    }
    master_free(&ramp);
}
END_TEST

/* A slope along both axes, on a strip whose length is and is not a multiple of the factor. */
START_TEST(a_large_height_map_is_reduced_and_keeps_its_shape)
{
    int width = (int[]){4097, 4096, 6000}[_i], height = 8;
    uint16_t *values = NULL;
    for (int i = 0; i < width * height; i++)
        arrput(values, 10 * (i % width) + 100 * (i / width));
    const char *path = shapes_png(&scratch, "a.png", width, height, PNG_FORMAT_LINEAR_Y, values);
    arrfree(values);
    Warnings warnings = {0};
    SceneMaster slope;
    ck_assert_ptr_null(terrain_load(&slope, path, &(TerrainShape){2, 6553.5, NO_TEXTURE, 1},
                                    &(Report){.warnings = &warnings}));
    char text[WARNINGS_TEXT_SIZE];
    ck_assert_int_eq(warnings_take(&warnings, text), 1);
    assert_has(text, ((const char *[]){"4097x8 to 2049x5", "4096x8 to 2049x5", "to 2001x4"})[_i]);
    assert_point(slope.bounds.low, 1 - width, 1 - height, 0);
    assert_point(slope.bounds.high, width - 1, height - 1, width - 1 + 10 * (height - 1));
    FOR_EACH (tile, slope.meshes)
        FOR_EACH (vertex, tile->vertices) {
            Point at = mesh_point(vertex->position);
            ck_assert_double_eq_tol(at.z, (at.x + width - 1) / 2 + 5 * (height - 1 - at.y), 0.11);
        }
    master_free(&slope);
}
END_TEST

/* A floor and a roof of 10 by 8 metres, 3 apart. */
static const char *write_house(double metre, bool has_z_up)
{
    char text[1024] = "";
    for (int i = 0; i < 8; i++) {
        double y = (i & 2 ? 8 : 0) * metre, z = (i & 4 ? 3 : 0) * metre;
        snprintf(text + strlen(text), 64, "v %g %g %g\n", (i & 1 ? 10 : 0) * metre,
                 has_z_up ? y : z, has_z_up ? z : -y);
    }
    snprintf(text + strlen(text), 64, "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 1 3 7 5\n");
    return write_text("house.obj", text);
}

START_TEST(a_house_is_upright_and_its_own_size_in_any_unit)
{
    static const double METRES[] = {1, 100, 1000, 1 / 0.3048};
    Imported house = imported_from_file(write_house(METRES[_i / 2], _i % 2), NULL);
    scene = house.scene;
    ck_assert(house.succeeded && !house.warning_count && !scene.instances);
    ck_assert_double_eq_tol(scene.brushes[0].bounds.high.x, 320, 0.01);
    ck_assert_double_eq_tol(scene.brushes[0].bounds.high.y, 256, 0.01);
    ck_assert_double_eq_tol(scene.start.z, 46, 0.01);
    ck_assert(scene.start.x > 16 && scene.start.x < 304 && scene.start.y > 16 &&
              scene.start.y < 240);
}
END_TEST

START_TEST(scale_and_up_can_be_given)
{
    scene =
        imported_from_file(write_house(1, false), &(ImportOptions){.scale = 5, .up = 'x'}).scene;
    Bounds bounds = scene_instance_bounds(&scene, scene.instances);
    assert_point(bounds_size(&bounds), 40, 15, 50);
}
END_TEST

/* A room with two cubes, which have these keys. */
static Imported place_two(const char *first, const char *second)
{
    shapes_cube(&scratch);
    MapText map = {0};
    map_text_entity(&map, "worldspawn", NULL);
    map_text_room(&map, point_make(-99, -99, -99), point_make(99, 99, 99), "skip");
    map_text_entity(&map, "info_player_start", NULL);
    map_text_entity(&map, "misc_model", "model=CUBE.obj;up=z;targetname=first;%s", first);
    map_text_entity(&map, "misc_model", "model=CUBE.obj;up=z;targetname=second;%s", second);
    Imported imported = imported_from_file(write_text("two.map", map.text), NULL);
    map_text_free(&map);
    scene = imported.scene;
    return imported;
}

START_TEST(copies_share_a_master_and_children_follow_parents)
{
    ck_assert(
        place_two("parent=second;origin=30 0 0;scale=2 1 1;angles=0 90 0", "spin=10;shading=Phong")
            .succeeded);
    ck_assert_int_eq(COUNT(scene.masters), 1);
    const SceneInstance *child = &scene.instances[1];
    ck_assert(child->parent == 0 && scene.instances[0].shading_mode == SHADING_PHONG);
    assert_point(affine_point(&child->transform, point_make(1, 0, 0)), 30, 2, 0);
    ck_assert_double_eq_tol(scene_instance_bounds(&scene, child).low.y, -hypot(31, 2), 1e-6);
}
END_TEST

START_TEST(a_faulty_entity_is_refused_by_its_line)
{
    static const char *const CASES[][3] = {{"parent=second", "parent=first", "ring"},
                                           {"parent=first", "", "ring"},
                                           {"parent=nobody", "", "no model or mover"},
                                           {"scale=1 0 1", "", "must not be 0"},
                                           {"shading=shiny", "", "must be gouraud"},
                                           {"scale=20000", "", "past the limit"},
                                           {"up=w", "", "x, y or z"}};
    Imported imported = place_two(CASES[_i][0], *CASES[_i][1] ? CASES[_i][1] : "spin=0");
    ck_assert(!imported.succeeded);
    assert_has(imported.report.error, "two.map:");
    assert_has(imported.report.error, CASES[_i][2]);
}
END_TEST

START_TEST(a_missing_model_is_left_out_with_a_warning)
{
    Imported imported = place_two("model=gone.obj", "parent=first");
    ck_assert(imported.succeeded && COUNT(scene.instances) == 1);
    assert_has(imported.warning, "gone.obj");
}
END_TEST

START_TEST(a_number_out_of_range_is_clamped_with_a_warning)
{
    Imported imported = place_two("spin=5000", "crease=-1");
    ck_assert(imported.succeeded && scene.instances[0].spin == 3600);
    assert_has(imported.warning, "spin");
    assert_has(imported.warning, "crease");
}
END_TEST

/* The model is opened alone, and then placed in a map. */
START_TEST(a_models_texture_is_found_in_the_options_folders)
{
    write_text("paint/red.png", "to make its folder");
    shapes_png(&scratch, "paint/red.png", 1, 1, PNG_FORMAT_RGB, (uint8_t[]){200, 0, 0});
    char *folder = strdup(scratch_path(&scratch, "paint"));
    write_text("game/flag.mtl", "newmtl cloth\nmap_Kd red.png\n");
    const char *path = write_text("game/flag.obj", "mtllib flag.mtl\nusemtl cloth\nvt 0 0\n"
                                                   "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/1 2/1 3/1\n");
    if (_i) {
        MapText map = {0};
        map_text_entity(&map, "worldspawn", NULL);
        map_text_box(&map, point_make(0, 0, 0), point_make(8, 8, 8), "skip");
        map_text_entity(&map, "misc_model", "model=flag.obj");
        path = write_text("game/a.map", map.text);
        map_text_free(&map);
    }
    scene =
        imported_from_file(path, &(ImportOptions){(const char *[]){folder}, .wad_path_count = 1})
            .scene;
    free(folder);
    Rgb colour = scene.textures[scene.masters->meshes->texture].texels->colour;
    ck_assert(colour.red == 200 && colour.green == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, ordinary_forms_of_an_obj_are_alike, 0, 7);
    tcase_add_test(tests, a_concave_face_keeps_its_shape);
    tcase_add_test(tests, a_binary_stl_may_begin_with_solid);
    tcase_add_test(tests, a_quake_model_stands_upright_in_its_skin);
    tcase_add_test(tests, the_crease_angle_keeps_or_rounds_a_cubes_edges);
    tcase_add_test(tests, normals_stay_square_to_a_stretched_and_mirrored_ball);
    tcase_add_loop_test(tests, a_gltf_brings_its_nodes_lamps_colours_and_holes, 0, 2);
    tcase_add_loop_test(tests, a_height_map_has_8_or_16_bits, 0, 2);
    tcase_add_loop_test(tests, a_large_height_map_is_reduced_and_keeps_its_shape, 0, 3);
    tcase_add_loop_test(tests, a_house_is_upright_and_its_own_size_in_any_unit, 0, 8);
    tcase_add_test(tests, scale_and_up_can_be_given);
    tcase_add_test(tests, copies_share_a_master_and_children_follow_parents);
    tcase_add_loop_test(tests, a_faulty_entity_is_refused_by_its_line, 0, 7);
    tcase_add_loop_test(tests, a_models_texture_is_found_in_the_options_folders, 0, 2);
    tcase_add_test(tests, a_number_out_of_range_is_clamped_with_a_warning);
    tcase_add_test(tests, a_missing_model_is_left_out_with_a_warning);
}
