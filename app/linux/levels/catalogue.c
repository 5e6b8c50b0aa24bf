#include "app/linux/levels/catalogue.h"

#include "app/linux/os/installed.h"

static int32_t count_levels(void *context)
{
    Catalogue *near = context;
    char path[PATH_MAX];
    if (!near->is_listed) {
        near->list = near->first_path ? nearby_levels_near(near->first_path) : (NearbyLevels){0};
        near->has_bundled = installed_level(path) && !nearby_levels_find(&near->list, BUNDLED_NAME);
        near->is_listed = true;
    }
    return near->list.count + near->has_bundled;
}

static const char *level_name(void *context, int32_t index)
{
    const Catalogue *near = context;
    return index < near->list.count ? near->list.entries[index].name : BUNDLED_NAME;
}

LevelPlace catalogue_place(const Catalogue *catalogue, int32_t index)
{
    if (index == NO_LEVEL)
        return catalogue->place;
    const NearbyLevels *list = &catalogue->list;
    const NearbyLevel *entry = index < list->count ? &list->entries[index] : NULL;
    LevelPlace place = {entry ? entry->path : NULL, catalogue->place.search};
    place.search.map = entry && entry->in_archive ? entry->name : NULL;
    return place;
}

const kl_level *catalogue_offer(Catalogue *catalogue, const LevelSource *source, int32_t index)
{
    LevelSource *next = &catalogue->sources[!catalogue->current];
    *next = *source;
    catalogue->next_place = catalogue_place(catalogue, index);
    return next->level;
}

static bool open_next(void *context, int32_t index)
{
    LevelPlace place = catalogue_place(context, index);
    LevelSource source;
    return level_source_open(&source, place.path, &place.search) &&
           catalogue_offer(context, &source, index);
}

static void move_on(void *context)
{
    Catalogue *near = context;
    level_source_close(&near->sources[near->current]);
    near->current = !near->current;
    near->levels.current = near->sources[near->current].level;
    near->place = near->next_place;
}

bool catalogue_open(Catalogue *catalogue, const char *path, const SourceOptions *search)
{
    LevelList level_list = {catalogue, count_levels, level_name};
    *catalogue = (Catalogue){.levels = {level_list, NULL, open_next, move_on},
                             .first_path = path,
                             .place = {path, *search}};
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
