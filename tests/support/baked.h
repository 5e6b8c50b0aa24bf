/* Levels for tests, made as a user's are: imported, baked, written as a .kin file and opened.
 * An error at any step fails the test. */
#pragma once

#include "data/bake/kin_writer.h"
#include "data/import/scene/scene.h"

typedef struct Baked {
    Scene scene;
    Level level;
    KinFile file; /* what `level` points into */
} Baked;

Baked baked_from_file(const char *path);

/* The text cannot name a WAD by a relative path. Textures that no WAD has get a grey check. */
Baked baked_from_text(const char *map_text);

/* Takes over `scene`, which a test may have imported and then altered. */
Baked baked_from_scene(Scene scene);

void baked_free(Baked *baked);

/* These two only import. */
Scene scene_from_file(const char *path);
Scene scene_from_text(const char *map_text);
