#include "app/linux/journey.h"

#include "app/linux/installed.h"

/* The levels near the first, and after them the bundled one. */
typedef struct Journey {
    const char *first_path; /* or NULL */
    Errand *errand;
    const void *context;
    LevelList list;
    bool is_listed, has_bundled;
} Journey;

static int32_t count_levels(void *context)
{
    Journey *journey = context;
    char path[PATH_MAX];
    if (!journey->is_listed) {
        journey->list = journey->first_path ? level_list_near(journey->first_path) : (LevelList){0};
        journey->has_bundled =
            installed_level(path) && !level_list_find(&journey->list, "lighthouse");
        journey->is_listed = true;
    }
    return journey->list.count + journey->has_bundled;
}

static const char *level_name(void *context, int32_t index)
{
    const Journey *journey = context;
    return index < journey->list.count ? journey->list.entries[index].name : "lighthouse";
}

static bool open_level(const Journey *journey, int32_t index, SourceOptions search,
                       LevelSource *source)
{
    const LevelEntry *entry = index < journey->list.count ? &journey->list.entries[index] : NULL;
    search.map = entry && entry->in_archive ? entry->name : NULL;
    return level_source_open(source, entry ? entry->path : NULL, &search);
}

/* Returns whether `next` has been opened. A player whose next level will not open stays in this
 * one. */
static bool stay(const Journey *journey, Session *session, const SourceOptions *search,
                 LevelSource *next, Status *status)
{
    for (bool has_played = false; *status == STATUS_DONE; has_played = true) {
        int32_t index = game_next_level(session->game);
        if (index != NO_LEVEL && open_level(journey, index, *search, next))
            return true;
        if (index == NO_LEVEL && has_played)
            break;
        if (index != NO_LEVEL && !has_played) {
            *status = STATUS_FAILED;
            break;
        }
        if (index != NO_LEVEL)
            game_stay(session->game, "that level would not open");
        *status = journey->errand(session, journey->context);
    }
    return false;
}

Status journey_run(const Options *options, const SourceOptions *search, LevelSource *source,
                   Errand *errand, const void *context)
{
    Journey journey = {.first_path = options->level, .errand = errand, .context = context};
    const Atlas atlas = {&journey, count_levels, level_name};
    Options here = *options;
    Status status = STATUS_DONE;
    for (bool goes_on = true; goes_on;) {
        Session session;
        LevelSource next = {0};
        status = session_begin(&session, &here, &source->level, &atlas);
        goes_on = stay(&journey, &session, search, &next, &status);
        if (!session_end(&session))
            status = STATUS_FAILED;
        here.scripts = session.scripts_left;
        here.has_pose = false;
        here.record = here.replay = NULL;
        level_source_close(source);
        *source = next;
    }
    level_list_free(&journey.list);
    return status;
}
