#include "app/dos/levels/catalogue.h"

#include <dir.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "app/dos/platform/memory.h"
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

static void list_levels(DosCatalogue *catalogue)
{
    char pattern[DOS_PATH_SIZE];
    struct ffblk found;
    files_beside(pattern, catalogue->first_path, "*.KIN");
    for (int end = findfirst(pattern, &found, 0); !end && catalogue->name_count < DOS_LEVEL_LIMIT;
         end = findnext(&found))
        if (strcasecmp(found.ff_name, BUNDLED_FILE) != 0)
            snprintf(catalogue->names[catalogue->name_count++], DOS_LEVEL_NAME_SIZE, "%.*s",
                     (int)(strlen(found.ff_name) - strlen(".KIN")), found.ff_name);
    qsort(catalogue->names, catalogue->name_count, sizeof *catalogue->names, compare_names);
    catalogue->has_bundled = files_exist(catalogue->bundled_path);
}

static int32_t count_levels(void *context)
{
    const DosCatalogue *catalogue = context;
    return catalogue->name_count + catalogue->has_bundled;
}

static const char *level_name(void *context, int32_t index)
{
    const DosCatalogue *catalogue = context;
    return index < catalogue->name_count ? catalogue->names[index] : BUNDLED_NAME;
}

static bool open_next(void *context, int32_t index)
{
    DosCatalogue *catalogue = context;
    char name[DOS_LEVEL_NAME_SIZE + sizeof ".KIN"], path[DOS_PATH_SIZE];
    snprintf(name, sizeof name, "%s.KIN", level_name(catalogue, index));
    files_beside(path, catalogue->first_path, name);
    catalogue->next = load(index < catalogue->name_count ? path : catalogue->bundled_path);
    return catalogue->next != NULL;
}

static void move_on(void *context)
{
    DosCatalogue *catalogue = context;
    kl_level_destroy(catalogue->current);
    catalogue->current = catalogue->next;
    catalogue->levels.current = catalogue->current;
}

bool dos_catalogue_open(DosCatalogue *catalogue, const char *path, const char *own_path)
{
    LevelList level_list = {catalogue, count_levels, level_name};
    *catalogue = (DosCatalogue){.levels = {level_list, NULL, open_next, move_on},
                                .first_path = path ? path : catalogue->bundled_path};
    files_beside(catalogue->bundled_path, own_path, BUNDLED_FILE);
    list_levels(catalogue);
    catalogue->current = load(catalogue->first_path);
    catalogue->levels.current = catalogue->current;
    return catalogue->current != NULL;
}

void dos_catalogue_close(DosCatalogue *catalogue)
{
    kl_level_destroy(catalogue->current);
}
