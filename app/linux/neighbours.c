#include "app/linux/neighbours.h"

#include "app/linux/installed.h"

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

static bool open_next(void *context, int32_t index)
{
    Neighbours *near = context;
    const LevelEntry *entry = index < near->list.count ? &near->list.entries[index] : NULL;
    near->search.map = entry && entry->in_archive ? entry->name : NULL;
    return level_source_open(&near->next, entry ? entry->path : NULL, &near->search);
}

static void move_on(void *context)
{
    Neighbours *near = context;
    level_source_close(&near->current);
    near->current = near->next;
}

bool neighbours_open(Neighbours *neighbours, const char *path, const SourceOptions *search)
{
    Atlas atlas = {neighbours, count_levels, level_name};
    *neighbours = (Neighbours){.levels = {atlas, &neighbours->current.level, open_next, move_on},
                               .first_path = path,
                               .search = *search};
    return level_source_open(&neighbours->current, path, search);
}

void neighbours_close(Neighbours *neighbours)
{
    level_source_close(&neighbours->current);
    level_list_free(&neighbours->list);
}
