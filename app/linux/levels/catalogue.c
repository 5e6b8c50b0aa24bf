#include "app/linux/levels/catalogue.h"

#include "app/linux/os/installed.h"

static int32_t count_levels(void *context)
{
    Neighbours *near = context;
    char path[PATH_MAX];
    if (!near->is_listed) {
        near->list = near->first_path ? level_list_near(near->first_path) : (LevelList){0};
        near->has_bundled = installed_level(path) && !level_list_find(&near->list, BUNDLED_NAME);
        near->is_listed = true;
    }
    return near->list.count + near->has_bundled;
}

static const char *level_name(void *context, int32_t index)
{
    const Neighbours *near = context;
    return index < near->list.count ? near->list.entries[index].name : BUNDLED_NAME;
}

LevelPlace neighbours_place(const Neighbours *neighbours, int32_t index)
{
    if (index == NO_LEVEL)
        return neighbours->place;
    const LevelList *list = &neighbours->list;
    const LevelEntry *entry = index < list->count ? &list->entries[index] : NULL;
    LevelPlace place = {entry ? entry->path : NULL, neighbours->place.search};
    place.search.map = entry && entry->in_archive ? entry->name : NULL;
    return place;
}

const Level *neighbours_offer(Neighbours *neighbours, const LevelSource *source, int32_t index)
{
    LevelSource *next = &neighbours->sources[!neighbours->current];
    *next = *source;
    neighbours->next_place = neighbours_place(neighbours, index);
    return &next->level;
}

static bool open_next(void *context, int32_t index)
{
    LevelPlace place = neighbours_place(context, index);
    LevelSource source;
    return level_source_open(&source, place.path, &place.search) &&
           neighbours_offer(context, &source, index);
}

static void move_on(void *context)
{
    Neighbours *near = context;
    level_source_close(&near->sources[near->current]);
    near->current = !near->current;
    near->levels.current = &near->sources[near->current].level;
    near->place = near->next_place;
}

bool neighbours_open(Neighbours *neighbours, const char *path, const SourceOptions *search)
{
    Atlas atlas = {neighbours, count_levels, level_name};
    *neighbours = (Neighbours){.levels = {atlas, &neighbours->sources->level, open_next, move_on},
                               .first_path = path,
                               .place = {path, *search}};
    return level_source_open(neighbours->sources, path, search);
}

LevelSource *neighbours_current(Neighbours *neighbours)
{
    return &neighbours->sources[neighbours->current];
}

void neighbours_close(Neighbours *neighbours)
{
    level_source_close(&neighbours->sources[neighbours->current]);
    level_list_free(&neighbours->list);
}
