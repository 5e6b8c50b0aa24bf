#include "data/import/files/archive.h"

#include <stdio.h>
#include <string.h>

#include "data/import/files/doom_directory.h"
#include "data/import/files/pak.h"

static const char PAK_LEVELS[] = "maps/";

/* Skips maps/b_*.bsp, which are Quake's boxes of ammunition and health, not levels. */
static void visit_pak(const FileBytes *pak, ArchiveVisitor *visit, void *context)
{
    PakMember member;
    for (int i = 0; pak_member(pak, i, &member); i++) {
        char *name = member.name + strlen(PAK_LEVELS);
        if (strncmp(member.name, PAK_LEVELS, strlen(PAK_LEVELS)) == 0 &&
            file_has_extension(name, ".bsp") && strncmp(name, "b_", 2) != 0) {
            *strrchr(name, '.') = '\0';
            visit(context, name);
        }
    }
}

static void visit_doom_wad(const FileBytes *wad, ArchiveVisitor *visit, void *context)
{
    for (int i = 0; i < doom_directory_count(wad); i++) {
        DoomLump lump = doom_directory_lump(wad, i);
        if (lump.name.text[0] && doom_directory_begins_level(wad, i))
            visit(context, lump.name.text);
    }
}

void archive_visit(const FileBytes *file, ArchiveVisitor *visit, void *context)
{
    if (!pak_check(file))
        visit_pak(file, visit, context);
    else if (!doom_directory_check(file))
        visit_doom_wad(file, visit, context);
}

enum { LISTED_SIZE = 600 };

typedef struct LevelChoice {
    const char *wanted;
    char name[ARCHIVE_NAME_SIZE];
    bool found;
    int count, listed_count;
    char listed[LISTED_SIZE];
} LevelChoice;

static void consider(void *context, const char *name)
{
    LevelChoice *choice = context;
    bool is_wanted = strcasecmp(name, choice->wanted) == 0;
    if (is_wanted || choice->count == 0)
        snprintf(choice->name, ARCHIVE_NAME_SIZE, "%.*s", ARCHIVE_NAME_SIZE - 1, name);
    choice->found |= is_wanted;
    choice->count++;
    size_t used = strlen(choice->listed);
    if (used + ARCHIVE_NAME_SIZE + 2 < LISTED_SIZE)
        snprintf(choice->listed + used, LISTED_SIZE - used, "%s%s",
                 choice->listed_count++ ? ", " : "", name);
}

/* Strips the folder and extension from a name such as maps/e1m1.bsp. */
static void shorten(char name[ARCHIVE_NAME_SIZE], const char *given)
{
    bool has_folder = strncasecmp(given, PAK_LEVELS, strlen(PAK_LEVELS)) == 0;
    snprintf(name, ARCHIVE_NAME_SIZE, "%s", given + (has_folder ? strlen(PAK_LEVELS) : 0));
    if (file_has_extension(name, ".bsp"))
        *strrchr(name, '.') = '\0';
}

bool archive_choose(const FileBytes *file, const char *wanted, char name[ARCHIVE_NAME_SIZE],
                    char *cause, size_t cause_size)
{
    char short_name[ARCHIVE_NAME_SIZE];
    shorten(short_name, wanted ? wanted : "start");
    LevelChoice choice = {.wanted = short_name};
    archive_visit(file, consider, &choice);
    memcpy(name, choice.name, ARCHIVE_NAME_SIZE);
    if (choice.found || (choice.count && !wanted))
        return true;
    if (choice.count)
        snprintf(cause, cause_size, "it has no level %s; give --map one of %s%s", short_name,
                 choice.listed, choice.listed_count < choice.count ? ", ..." : "");
    else
        snprintf(cause, cause_size, "the archive holds no levels");
    return false;
}
