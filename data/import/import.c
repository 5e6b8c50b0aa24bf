#include "data/import/import.h"

#include <string.h>

#include "data/import/doom/doom_scene.h"
#include "data/import/files/file_bytes.h"
#include "data/import/model/model.h"
#include "data/import/model/standalone.h"
#include "data/import/model/terrain.h"
#include "data/import/quake/bsp/bsp_scene.h"
#include "data/import/quake/map/map_scene.h"

typedef struct SourceFormat {
    const char *extension;
    bool (*import)(Scene *scene, const ImportOptions *options, Report *report);
    bool is_archive;
} SourceFormat;

static const SourceFormat *format_of(const char *path)
{
    static const SourceFormat FORMATS[] = {
        {".map", map_scene_import, false},
        {".bsp", bsp_scene_import, false},
        {".pak", pak_scene_import, true},
        {".wad", doom_scene_import, true},
    };
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++)
        if (file_has_extension(path, FORMATS[i].extension))
            return &FORMATS[i];
    static const SourceFormat MODEL = {"model", standalone_model_import, false};
    static const SourceFormat TERRAIN = {"height map", standalone_terrain_import, false};
    return model_has_extension(path) ? &MODEL : terrain_has_extension(path) ? &TERRAIN : NULL;
}

bool import_scene(Scene *scene, const char *path, const ImportOptions *options, Report *report)
{
    static const ImportOptions DEFAULTS = {0};
    options = options ? options : &DEFAULTS;
    *scene = (Scene){0};
    const SourceFormat *format = format_of(path);
    if (!format)
        return report_error(report,
                            "%s: not a kind of level source that is known; name a .map, .bsp, "
                            ".pak, .wad, .obj, .gltf, .glb, .ply, .stl, .fbx, .mdl or .png file",
                            path);
    if (options->map && !format->is_archive)
        return report_error(report, "%s: a %s file holds one level; leave out --map", path,
                            format->extension);
    if ((options->scale > 0 || options->up) && format->extension[0] == '.')
        return report_error(report, "%s: a %s file is no model; leave out --scale and --up", path,
                            format->extension);
    if (options->iwad && format->import != doom_scene_import)
        return report_error(report, "%s: a %s file is no Doom WAD; leave out --iwad", path,
                            format->extension);

    scene->path = strdup(path);
    bool imported = format->import(scene, options, report);
    if (!imported)
        scene_free(scene);
    return imported;
}
