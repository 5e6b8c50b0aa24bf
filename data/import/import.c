#include "data/import/import.h"

#include <string.h>

#include "data/import/file_bytes.h"
#include "data/import/map_scene.h"

bool import_scene(Scene *scene, const char *path, const ImportOptions *options, Report *report)
{
    static const ImportOptions DEFAULTS = {0};
    options = options ? options : &DEFAULTS;
    *scene = (Scene){0};
    if (!file_has_extension(path, ".map"))
        return report_error(report,
                            "%s: not a kind of level source that is known; name a .map file", path);
    if (options->map)
        return report_error(report, "%s: a .map file holds one level; leave out --map", path);

    scene->path = strdup(path);
    bool imported = map_scene_import(scene, options, report);
    if (!imported)
        scene_free(scene);
    return imported;
}
