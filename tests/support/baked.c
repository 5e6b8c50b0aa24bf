#include "tests/support/baked.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "data/bake/bake.h"
#include "data/import/import.h"
#include "tests/support/scratch.h"

Scene scene_from_file(const char *path)
{
    Scene scene;
    Report report = {0};
    ck_assert_msg(import_scene(&scene, path, NULL, &report), "%s", report.error);
    return scene;
}

Scene scene_from_text(const char *map_text)
{
    Scratch scratch = scratch_create();
    Scene scene = scene_from_file(scratch_write(&scratch, "test.map", map_text, strlen(map_text)));
    scratch_remove(&scratch);
    return scene;
}

Baked baked_from_scene(Scene scene)
{
    Baked baked = {.scene = scene};
    Warnings warnings = {0};
    Report report = {.warnings = &warnings};
    Draft draft = draft_create();
    ck_assert_msg(bake_level(&draft, &scene, &report), "%s", report.error);
    draft.warnings = warnings_format(&warnings);
    warnings_free(&warnings);
    Level tables = draft_level(&draft);
    baked.file = kin_write(&tables, NULL, 0);
    draft_free(&draft);
    ck_assert_ptr_nonnull(baked.file.bytes);
    const char *fault = level_open(&baked.level, baked.file.bytes, baked.file.size, NULL);
    ck_assert_msg(!fault, "%s: %s", scene.path, fault);
    return baked;
}

Baked baked_from_file(const char *path)
{
    return baked_from_scene(scene_from_file(path));
}

Baked baked_from_text(const char *map_text)
{
    return baked_from_scene(scene_from_text(map_text));
}

void baked_free(Baked *baked)
{
    scene_free(&baked->scene);
    free(baked->file.bytes);
}
