/* A model's import warns of everything that it loses, and of nothing else. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "tests/support/imported.h"
#include "tests/support/shapes.h"
#include "tests/support/suite.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"

static Scratch scratch;
static Imported imported;

static void set_up(void)
{
    scratch = scratch_create();
    imported = (Imported){0};
    shapes_png(&scratch, "red one.png", 1, 1, PNG_FORMAT_RGB, (uint8_t[]){200, 0, 0});
}

static void tear_down(void)
{
    scene_free(&imported.scene);
    scratch_remove(&scratch);
}

static const char *write_text(const char *name, const char *text)
{
    return scratch_write(&scratch, name, text, strlen(text));
}

/* `wanted` is part of a warning, or NULL if there must be none. */
static void assert_import(const char *path, const char *wanted)
{
    imported = imported_from_file(path, NULL);
    ck_assert_msg(imported.succeeded, "%s", imported.report.error);
    if (wanted)
        assert_has(imported.warning, wanted);
    else
        ck_assert_str_eq(imported.warning, "");
    ck_assert_ptr_null(strstr(imported.warning, scratch_path(&scratch, "")));
}

/* What comes before the triangle, and the text of "my paint.mtl". */
static const char *const TEXTURED[][2] = {
    {"mtllib my paint.mtl\nusemtl m\n", "newmtl m\nmap_Kd red one.png\n"},
    {"mtllib \"my paint.mtl\"\nusemtl m \n", "newmtl m\nmap_Kd \"red one.png\"\n"},
    {"mtllib other.mtl my paint.mtl\nusemtl m\n", "newmtl m \nmap_Kd red one.png \t\n"},
    {"  mtllib my paint.mtl \n\tusemtl m #1\n", "\tnewmtl m #1\r\tNs 9\r\tMap_kd red one.png"},
    {"usemtl m\nmtllib my paint.mtl\n", "newmtl m\nmap_Kd -s 1 1 1 red one.png\n"},
};

START_TEST(a_material_is_found_however_its_lines_are_written)
{
    char text[256];
    snprintf(text, sizeof text, "%s" TRIANGLE, TEXTURED[_i][0]);
    write_text("other.mtl", "newmtl other\nKd 0 0 1\n");
    write_text("my paint.mtl", TEXTURED[_i][1]);
    assert_import(write_text("a.obj", text), NULL);
    int texture = imported.scene.masters->meshes->texture;
    ck_assert_int_ne(texture, NO_TEXTURE);
    ck_assert_int_eq(imported.scene.textures[texture].texels->colour.red, 200);
}
END_TEST

/* An OBJ, what follows the first line of m.mtl, and the warning. */
static const char *const FAULTY[][3] = {
    {"\nmtllib gone.mtl\nusemtl m\n" TRIANGLE, "",
     "a.obj:2: the material file gone.mtl is missing, so its materials are grey"},
    {"mtllib m.mtl\nusemtl n\nusemtl n\n" TRIANGLE, "",
     "a.obj:2: no .mtl file defines the material \"n\", so it is grey (2 times)"},
    {"usemtl None\n" TRIANGLE, "", NULL},
    {TRIANGLE "v 3OO 0 0\nf 1 2 4\n", "", "a.obj:6: \"3OO\" is not a number"},
    {TRIANGLE "v 1 2\nf 1 2 4\n", "", "a triangle with a corner that is no usable number"},
    {TRIANGLE "vt nan 0\n", "", "a.obj:6: \"nan\" is not a number"},
    {TRIANGLE "f 1 2 x\n", "", "a.obj:6: a face with an index"},
    {TRIANGLE "surf 0 1 0 1 1 2 3\n", "", "a.obj:6: the statement \"surf\" is ignored"},
    {TRIANGLE "l 1 2\np 3\n", "", "a point or a line is not drawn (2 times)"},
    {"v 5000000 0 0\nv 5000009 0 0\nv 5000000 9 0\nf 1 2 3\n", "", "rounded to steps of 0.5"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "Kd 1 x 1", "m.mtl:2: \"x\" is not a number"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "bump b.png", "m.mtl:2: the statement \"bump\""},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "d 0.5", "\"m\" is not blended"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "Tr 0.5", "\"m\" is not blended"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "Tr 1.000000", NULL},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "Kd 255 128 0", "m.mtl:2: a Kd is not from 0 to 1"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "Kd 1 0.5", "m.mtl:2: a colour has 2 numbers"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "newmtl m",
     "m.mtl:2: the material \"m\" is defined again"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "Ke 1", "\"m\" does not glow"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "map_Kd -s 2 2 1 red one.png", "m.mtl:2: the option -s"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "map_Kd gone.png", "the texture gone.png: it is missing"},
    {"mtllib m.mtl\nusemtl m\n" TRIANGLE, "map_Kd red one.png\nmap_d gone.png",
     "the opacity map gone.png: it is missing"},
    {"mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "map_Kd red one.png",
     "has no texture coordinates"},
    {"v 0 0 0\nv 2000 0 0\nv 0 0 -2000\nv 2000 0 -2000\nf 1 2 4 3\nv 1e99999999999999999999 0 0\n",
     "", "Assimp says: Converting the string"},
};

START_TEST(what_an_obj_loses_is_named)
{
    char text[256];
    snprintf(text, sizeof text, "newmtl m\n%s\n", FAULTY[_i][1]);
    write_text("m.mtl", text);
    assert_import(write_text("a.obj", FAULTY[_i][0]), FAULTY[_i][2]);
}
END_TEST

START_TEST(an_mtl_with_the_models_name_stands_in_for_a_missing_one)
{
    write_text("a.mtl", "newmtl m\nmap_Kd red one.png\n");
    assert_import(write_text("a.obj", "mtllib gone.mtl\nusemtl m\n" TRIANGLE),
                  "a.obj:1: the material file gone.mtl is missing, so a.mtl is read in its place");
    ck_assert_int_ne(imported.scene.masters->meshes->texture, NO_TEXTURE);
}
END_TEST

START_TEST(a_vertex_that_cannot_be_read_does_not_shift_the_others)
{
    assert_import(write_text("a.obj", "v x 0 0\nv 0 0 0\nv 2 0 0\nv 0 1 0\nv 9 9 9\nf 2 3 4\n"),
                  "a.obj:1: ");
    assert_point(imported.scene.masters->bounds.high, 2, 1, 0);
}
END_TEST

START_TEST(a_refused_model_gives_only_its_error)
{
    imported =
        imported_from_file(write_text("a.obj", "these are\nno statements of an OBJ\n"), NULL);
    ck_assert(!imported.succeeded && !imported.warning_count);
}
END_TEST

/* Extra JSON members for the root, the node, the material and the sampler; and the expected
 * warning. */
static const char *const GLTFS[][5] = {
    {"", "", "", "", NULL},
    {"", "", "", "'wrapT':33071", NULL}, /* it stays within the texture on that axis */
    {"", "", "", "'wrapS':33071", "material number 0 repeats, and is not clamped"},
    {"", "", "", "'wrapS':33648", "is not mirrored"},
    {"", "", ",'name':'pane','alphaMode':'BLEND'", "", "\"pane\" is not blended"},
    {"", "", ",'alphaMode':'MASK','alphaCutoff':0.25", "", "alpha of 0.5, not 0.25"},
    {"", "", ",'emissiveFactor':[1,0,0]", "", "does not glow"},
    {"", "", ",'normalTexture':{'index':0}", "", "normal or bump map is ignored"},
    {",'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':1}}]",
     ",'name':'eye','camera':0", "", "", "the camera \"eye\" is ignored"},
    {(",'animations':[{'name':'hop','channels':[{'sampler':0,'target':{'node':0,'path':"
      "'translation'}}],'samplers':[{'input':2,'output':0}]}]"),
     "", "", "", "the animation \"hop\" is not played"},
};

enum { GLTF_SIZE = 2048 };

/* Writes the glTF text of a triangle whose vertices are in a.bin, with ' in place of ". */
static void spell_gltf(char text[GLTF_SIZE], const char *const parts[4])
{
    snprintf(
        text, GLTF_SIZE,
        "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}]%s,'nodes':[{'mesh':0%s}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}%s}],"
        "'samplers':[{%s}],'textures':[{'source':0,'sampler':0}],'images':[{'uri':'red one.png'}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'},"
        "{'bufferView':0,'byteOffset':60,'componentType':5126,'count':3,'type':'SCALAR'}],"
        "'bufferViews':[{'buffer':0,'byteLength':72}],'buffers':[{'uri':'a.bin','byteLength':72}]}",
        parts[0], parts[1], parts[2], parts[3]);
}

static const char *write_gltf_text(char *text, bool is_binary)
{
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    static const float VERTICES[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 1, 0, 1, 2};
    scratch_write(&scratch, "a.bin", VERTICES, sizeof VERTICES);
    if (!is_binary)
        return write_text("a.gltf", text);
    struct {
        char magic[4];
        uint32_t version, size, json_size;
        char json_type[4], json[GLTF_SIZE];
        uint32_t buffer_size;
        char buffer_type[4], buffer[sizeof VERTICES];
    } file = {"glTF", 2, sizeof file, GLTF_SIZE, "JSON", "", sizeof VERTICES, "BIN", ""};
    memset(file.json, ' ', GLTF_SIZE);
    memcpy(file.json, text, strlen(text));
    memcpy(file.buffer, VERTICES, sizeof VERTICES);
    return scratch_write(&scratch, "a.glb", &file, sizeof file);
}

static const char *write_gltf(const char *const parts[4])
{
    char text[GLTF_SIZE];
    spell_gltf(text, parts);
    return write_gltf_text(text, false);
}

START_TEST(what_a_gltf_loses_is_named)
{
    assert_import(write_gltf(GLTFS[_i]), GLTFS[_i][4]);
}
END_TEST

START_TEST(a_gltfs_other_scenes_are_counted)
{
    char text[GLTF_SIZE];
    spell_gltf(text, GLTFS[0]);
    char *end = strstr(text, "}],'nodes'") + 1;
    memmove(end + strlen(",{}"), end, strlen(end) + 1);
    memcpy(end, (char[]){',', '{', '}'}, strlen(",{}"));
    assert_import(write_gltf_text(text, false), "only one of its 2 scenes is shown");
}
END_TEST

START_TEST(a_plys_edges_are_named_only_if_it_has_some)
{
    char text[512];
    snprintf(text, sizeof text,
             "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
             "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
             "element edge %d\nproperty int vertex1\nproperty int vertex2\nend_header\n"
             "0 0 0\n1 0 0\n0 1 1\n3 0 1 2\n%s",
             _i, _i ? "0 1\n" : "");
    assert_import(write_text("a.ply", text), _i ? "a point or a line is not drawn" : NULL);
}
END_TEST

#define USING(name) "'extensionsUsed':['" name "']"
#define LAMP(number) "{'extensions':{'KHR_lights_punctual':{'light':" #number "}}}"
#define LAMPS(first, second)                                                                    \
    "'nodes':[{'mesh':0,'children':[1,2]}," LAMP(first) "," LAMP(                               \
        second) "],'extensions':{"                                                              \
                "'KHR_lights_punctual':{'lights':[{'type':'point'},{'type':'point'}]}}," USING( \
                    "KHR_lights_punctual")
#define TRANSFORM(members) "'index':0,'extensions':{'KHR_texture_transform':{" members "}}"

/* Some of the plain glTF's text, what replaces it, and the warning. */
static const char *const GLTF_EDITS[][3] = {
    {"'scene':0", "'scene':0," USING("KHR_materials_specular"), NULL},
    {"'scene':0", "'scene':0," USING("EXT_mesh_gpu_instancing"),
     "these extensions are ignored: EXT_mesh_gpu_instancing"},
    {"'scene':0", "'scene':0,'extensionsRequired':['EXT_texture_webp']," USING("EXT_texture_webp"),
     "it needs extensions that are not supported: EXT_texture_webp"},
    {"5126,'count':3,'type':'VEC2'", "5123,'normalized':true,'count':3,'type':'VEC2'",
     "a mesh's TEXCOORD_0 is misread"},
    {"'nodes':[{'mesh':0}]", LAMPS(0, 1), NULL},
    {"'nodes':[{'mesh':0}]", LAMPS(1, 1), "a copy of the lamp number 1 is left out"},
    {"'index':0", TRANSFORM("'offset':[0.5,0],'scale':[1,1]"), NULL},
    {"'index':0", TRANSFORM("'scale':[1,3]"), "scales or turns may be misplaced"},
    {"'index':0", TRANSFORM("'rotation':1"), "scales or turns may be misplaced"},
    {"'scene':0", "'scene':0,\n'extras':'caf\xE9'", ":2: its JSON is faulty"},
};

START_TEST(what_assimp_misreads_in_a_gltf_or_glb_is_named)
{
    const char *const *edit = GLTF_EDITS[_i / 2];
    char plain[GLTF_SIZE], text[GLTF_SIZE];
    spell_gltf(plain, GLTFS[0]);
    const char *at = strstr(plain, edit[0]);
    snprintf(text, sizeof text, "%.*s%s%s", (int)(at - plain), plain, edit[1],
             at + strlen(edit[0]));
    assert_import(write_gltf_text(text, _i % 2), edit[2]);
}
END_TEST

START_TEST(a_refused_gltf_names_the_extension_that_it_needs)
{
    char text[] = "{'asset':{'version':'2.0'},'extensionsRequired':['EXT_meshopt_compression']}";
    imported = imported_from_file(write_gltf_text(text, false), NULL);
    ck_assert(!imported.succeeded && !imported.warning_count);
    assert_has(imported.report.error, "not supported: EXT_meshopt_compression");
}
END_TEST

START_TEST(what_a_ply_loses_is_named)
{
    static const char *const CASES[][3] = {
        {"face 1\nproperty list uchar int vertex_indices", "3 0 1 2", NULL},
        {"tristrips 1\nproperty list int int vertex_indices", "4 0 1 2 3", "tristrips"},
        {"face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord",
         "3 0 1 2 6 0 0 1 0 0 1", "texcoord"}};
    char text[512];
    snprintf(text, sizeof text,
             "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
             "property float z\nelement %s\nend_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n%s\n",
             CASES[_i][0], CASES[_i][1]);
    assert_import(write_text("a.ply", text), CASES[_i][2]);
}
END_TEST

/* Sixteen textures of 1024 a side are the budget. Materials with no texture take none of it. */
START_TEST(textures_past_the_budget_are_reduced)
{
    static uint8_t black[1024];
    shapes_png(&scratch, "wide.png", 1024, 1, PNG_FORMAT_GRAY, black);
    char library[2048] = "";
    for (int i = 0; i < 30; i++)
        snprintf(library + strlen(library), 64, "newmtl m%d\n%s\n", i,
                 i < 16 + _i ? "map_Kd wide.png" : "Kd 1 0 0");
    write_text("m.mtl", library);
    assert_import(write_text("a.obj", "mtllib m.mtl\nusemtl m0\n" TRIANGLE),
                  _i ? "to 512 texels a side, since the model has many: wide.png" : NULL);
    ck_assert_int_eq(imported.scene.textures[0].width, _i ? 512 : 1024);
}
END_TEST

/* A square of ground, with its corner at X and of this many metres. */
START_TEST(a_place_says_how_it_was_moved_or_lost_its_texture)
{
    static const struct {
        int x, side;
        double repeats;
        const char *warning;
    } CASES[] = {{0, 60, 8, NULL},
                 {1000, 60, 8, "moved by -32960 -960 0"},
                 {0, 60, 5000, "drawn in one colour"}};
    int x = CASES[_i].x, side = CASES[_i].side;
    char text[512];
    snprintf(text, sizeof text,
             "mtllib m.mtl\nusemtl m\nv %d 0 0\nv %d 0 0\nv %d 0 -%d\nv %d 0 -%d\n"
             "vt 0 0\nvt %g 0\nvt %g %g\nvt 0 %g\nf 1/1 2/2 3/3 4/4\n",
             x, x + side, x + side, side, x, side, CASES[_i].repeats, CASES[_i].repeats,
             CASES[_i].repeats, CASES[_i].repeats);
    write_text("m.mtl", "newmtl m\nmap_Kd red one.png\n");
    assert_import(write_text("a.obj", text), CASES[_i].warning);
}
END_TEST

static void note_input(void *inputs, const char *path)
{
    snprintf((char *)inputs + strlen(inputs), NAME_MAX + 2, "%s\n", basename(path));
}

START_TEST(every_file_that_is_read_is_an_input)
{
    write_text("m.mtl", "newmtl m\nmap_Kd red one.png\n");
    const char *path =
        _i ? write_gltf(GLTFS[0]) : write_text("a.obj", "mtllib m.mtl\nusemtl m\n" TRIANGLE);
    static char inputs[1 << 16];
    *inputs = '\0';
    ck_assert(import_scene(&imported.scene, path, NULL,
                           &(Report){.on_input = note_input, .context = inputs}));
    assert_has(inputs, _i ? "a.gltf\n" : "a.obj\n");
    assert_has(inputs, _i ? "a.bin\n" : "m.mtl\n");
    assert_has(inputs, "red one.png\n");
}
END_TEST

/* Assimp's PLY reader leaks a face's indices when it is given triangle strips. The other suites
 * would still show a model that the importer failed to release. */
/* NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,cert-*) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libassimp";
}
/* NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,cert-*) */

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_material_is_found_however_its_lines_are_written, 0,
                        LENGTH(TEXTURED));
    tcase_add_loop_test(tests, what_an_obj_loses_is_named, 0, LENGTH(FAULTY));
    tcase_add_test(tests, an_mtl_with_the_models_name_stands_in_for_a_missing_one);
    tcase_add_test(tests, a_vertex_that_cannot_be_read_does_not_shift_the_others);
    tcase_add_test(tests, a_refused_model_gives_only_its_error);
    tcase_add_test(tests, a_gltfs_other_scenes_are_counted);
    tcase_add_loop_test(tests, a_plys_edges_are_named_only_if_it_has_some, 0, 2);
    tcase_add_loop_test(tests, what_a_gltf_loses_is_named, 0, LENGTH(GLTFS));
    tcase_add_loop_test(tests, what_assimp_misreads_in_a_gltf_or_glb_is_named, 0,
                        2 * LENGTH(GLTF_EDITS));
    tcase_add_test(tests, a_refused_gltf_names_the_extension_that_it_needs);
    tcase_add_loop_test(tests, what_a_ply_loses_is_named, 0, 3);
    tcase_add_loop_test(tests, textures_past_the_budget_are_reduced, 0, 2);
    tcase_add_loop_test(tests, a_place_says_how_it_was_moved_or_lost_its_texture, 0, 3);
    tcase_add_loop_test(tests, every_file_that_is_read_is_an_input, 0, 2);
}
