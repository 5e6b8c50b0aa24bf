#include "app/linux/levels/catalogue.h"

#include "app/linux/os/installed.h"

static int32_t count_levels(void *context)
{
    Catalogue *catalogue = context;
    char path[PATH_MAX];
    if (!catalogue->is_listed) {
        catalogue->list =
            catalogue->first_path ? nearby_levels_near(catalogue->first_path) : (NearbyLevels){0};
        catalogue->has_bundled =
            installed_level(path) && !nearby_levels_find(&catalogue->list, BUNDLED_NAME);
        catalogue->is_listed = true;
    }
    return catalogue->list.count + catalogue->has_bundled;
}

static const char *level_name(void *context, int32_t index)
{
    const Catalogue *catalogue = context;
    return index < catalogue->list.count ? catalogue->list.entries[index].name : BUNDLED_NAME;
}

LevelLocation catalogue_locate(const Catalogue *catalogue, int32_t index)
{
    if (index == NO_LEVEL)
        return catalogue->location;
    const NearbyLevels *list = &catalogue->list;
    const NearbyLevel *entry = index < list->count ? &list->entries[index] : NULL;
    LevelLocation location = {entry ? entry->path : NULL, catalogue->location.search};
    location.search.map = entry && entry->in_archive ? entry->name : NULL;
    return location;
}

const kl_level *catalogue_offer(Catalogue *catalogue, const LevelSource *source, int32_t index)
{
    LevelSource *next = &catalogue->sources[!catalogue->current];
    *next = *source;
    catalogue->next_location = catalogue_locate(catalogue, index);
    return next->level;
}

static bool open_next(void *context, int32_t index)
{
    LevelLocation location = catalogue_locate(context, index);
    LevelSource source;
    return level_source_open(&source, location.path, &location.search) &&
           catalogue_offer(context, &source, index);
}

static void move_on(void *context)
{
    Catalogue *catalogue = context;
    level_source_close(&catalogue->sources[catalogue->current]);
    catalogue->current = !catalogue->current;
    catalogue->levels.current = catalogue->sources[catalogue->current].level;
    catalogue->location = catalogue->next_location;
}

bool catalogue_open(Catalogue *catalogue, const char *path, const SourceOptions *search)
{
    LevelList level_list = {catalogue, count_levels, level_name};
    *catalogue = (Catalogue){.levels = {level_list, NULL, open_next, move_on},
                             .first_path = path,
                             .location = {path, *search}};
    if (!level_source_open(catalogue->sources, path, search))
        return false;
    catalogue->levels.current = catalogue->sources->level;
    return true;
}

LevelSource *catalogue_current(Catalogue *catalogue)
{
    return &catalogue->sources[catalogue->current];
}

void catalogue_close(Catalogue *catalogue)
{
    level_source_close(&catalogue->sources[catalogue->current]);
    nearby_levels_free(&catalogue->list);
}
