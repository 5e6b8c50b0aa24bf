#include "app/dos/catalogue.h"

#include <dir.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/dos/memory.h"
#include "app/platform/message.h"

static const char BUNDLED_FILE[] = "LIGHTHSE.KIN";

/* On failure it prints the error and returns NULL. */
static kl_level *load(const char *path)
{
    kl_error error;
    kl_level *level = kl_level_load(path, &error);
    if (level)
        files_note_input(path);
    else if (error.status == KL_ERROR_MEMORY)
        memory_report_lack(allocator_use().last_refused);
    else
        message_error("%s", error.message);
    return level;
}

static int compare_names(const void *first, const void *second)
{
    return strcasecmp(first, second);
}

static void list_levels(Catalogue *near)
{
    char pattern[PATH_SIZE];
    struct ffblk found;
    files_beside(pattern, near->first_path, "*.KIN");
    for (int end = findfirst(pattern, &found, 0); !end && near->name_count < NEIGHBOUR_LIMIT;
         end = findnext(&found))
        if (strcasecmp(found.ff_name, BUNDLED_FILE) != 0)
            snprintf(near->names[near->name_count++], NEIGHBOUR_NAME_SIZE, "%.*s",
                     (int)(strlen(found.ff_name) - strlen(".KIN")), found.ff_name);
    qsort(near->names, near->name_count, sizeof *near->names, compare_names);
    near->has_bundled = files_exist(near->bundled_path);
}

static int32_t count_levels(void *context)
{
    const Catalogue *near = context;
    return near->name_count + near->has_bundled;
}

static const char *level_name(void *context, int32_t index)
{
    const Catalogue *near = context;
    return index < near->name_count ? near->names[index] : BUNDLED_NAME;
}

static bool open_next(void *context, int32_t index)
{
    Catalogue *near = context;
    char name[NEIGHBOUR_NAME_SIZE + sizeof ".KIN"], path[PATH_SIZE];
    snprintf(name, sizeof name, "%s.KIN", level_name(near, index));
    files_beside(path, near->first_path, name);
    near->next = load(index < near->name_count ? path : near->bundled_path);
    return near->next != NULL;
}

static void move_on(void *context)
{
    Catalogue *near = context;
    kl_level_destroy(near->current);
    near->current = near->next;
    near->levels.current = near->current;
}

bool catalogue_open(Catalogue *catalogue, const char *path, const char *own_path)
{
    LevelList level_list = {catalogue, count_levels, level_name};
    *catalogue = (Catalogue){.levels = {level_list, NULL, open_next, move_on},
                             .first_path = path ? path : catalogue->bundled_path};
    files_beside(catalogue->bundled_path, own_path, BUNDLED_FILE);
    list_levels(catalogue);
    catalogue->current = load(catalogue->first_path);
    catalogue->levels.current = catalogue->current;
    return catalogue->current != NULL;
}

void catalogue_close(Catalogue *catalogue)
{
    kl_level_destroy(catalogue->current);
}
