#include "app/linux/viewer/level_switcher.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Cuts a list of warnings short, for a player who has only come to walk. */
static void abridge(char text[BANNER_SIZE])
{
    enum { KEPT_LINES = 4 };
    TextSpan rest = text_span(text);
    for (int line = 0; line < KEPT_LINES; line++)
        text_take_until(&rest, "\n");
    if (rest.length)
        snprintf(text + (rest.start - text), rest.length + 1, "...");
}

/* Shows the current level's warnings: all of them after the `state` of a bake, or the first few if
 * that is empty. Returns false if it has none. */
static bool show_warnings(LevelSwitcher *switcher, const char *state)
{
    char text[BANNER_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, state);
    text_write(&writer, *state ? ". " : "");
    const char *list = writer.next;
    warning_list_write(&writer, catalogue_current(switcher->catalogue), &switcher->known);
    if (!*state)
        abridge(text);
    if (*list)
        notices_flash_banner(switcher->notices, text);
    return *list;
}

/* A recording is valid for one bake of a level, so nothing is reloaded while one is made or played.
 */
LevelSwitcher level_switcher_begin(LevelRunner *runner, Catalogue *catalogue, Notices *notices)
{
    LevelSwitcher switcher = {runner, catalogue, notices, .next_index = NO_LEVEL};
    if (catalogue->location.path && !runner->options.record && !runner->options.replay)
        switcher.current = reloader_open(catalogue->location.path, &catalogue->location.search,
                                         &catalogue_current(catalogue)->inputs);
    show_warnings(&switcher, "");
    warning_list_remember(&switcher.known, catalogue->levels.current);
    return switcher;
}

static void cancel_next(LevelSwitcher *switcher)
{
    reloader_close(switcher->next);
    switcher->next = NULL;
    switcher->next_index = NO_LEVEL;
}

static void start_loading(LevelSwitcher *switcher, int32_t index)
{
    const LevelList *level_list = &switcher->catalogue->levels.level_list;
    viewer_stay(switcher->runner->session->viewer, "");
    if (index == switcher->next_index)
        return;
    cancel_next(switcher);
    LevelLocation place = catalogue_locate(switcher->catalogue, index);
    switcher->next = reloader_open(place.path, &place.search, &(BakeInputs){0});
    if (switcher->next)
        switcher->next_index = index;
    else
        notices_show(switcher->notices, NOTICE_LONG, "%s: %s",
                     level_list->name(level_list->context, index), strerror(errno));
}

static void announce(LevelSwitcher *switcher, const ReloadStatus *status)
{
    const char *state = status->progress == RELOAD_BAKING  ? "Baking"
                        : status->progress == RELOAD_ROUGH ? "Draft"
                                                           : "Full quality";
    bool is_done = status->progress == RELOAD_DONE;
    if (status->progress == RELOAD_FAILED)
        notices_set_banner(switcher->notices, status->text);
    else if (status->progress == RELOAD_BAKING || !show_warnings(switcher, state))
        notices_show(switcher->notices, is_done ? NOTICE_BRIEF : NOTICE_LONG, "%s", state);
    if (is_done)
        warning_list_remember(&switcher->known, switcher->catalogue->levels.current);
}

/* This and the next two return false if a new session could not be begun. */
static bool adopt_viewer(LevelSwitcher *switcher, Status status)
{
    if (status != STATUS_DONE)
        return false;
    switcher->notices->viewer = switcher->runner->session->viewer;
    notices_set_banner(switcher->notices, "");
    return true;
}

static bool poll_current(LevelSwitcher *switcher)
{
    ReloadStatus status = reloader_take(switcher->current);
    bool succeeded = true;
    if (status.level.level) {
        const kl_level *newer = catalogue_offer(switcher->catalogue, &status.level, NO_LEVEL);
        succeeded = adopt_viewer(switcher, level_runner_renew(switcher->runner, newer));
    }
    if (status.progress != RELOAD_NO_NEWS && succeeded)
        announce(switcher, &status);
    if (status.cannot_watch && succeeded)
        notices_show(switcher->notices, NOTICE_LONG,
                     "Saves may go unseen: raise the limits in /proc/sys/fs/inotify");
    return succeeded;
}

static bool poll_next(LevelSwitcher *switcher)
{
    ReloadStatus status = reloader_take(switcher->next);
    if (!status.level.level) {
        if (status.progress == RELOAD_BAKING)
            announce(switcher, &status);
        if (status.progress == RELOAD_FAILED) {
            notices_show(switcher->notices, NOTICE_LONG, "%s", status.text);
            cancel_next(switcher);
        }
        return true;
    }
    catalogue_offer(switcher->catalogue, &status.level, switcher->next_index);
    reloader_close(switcher->current);
    switcher->current = switcher->next;
    switcher->next = NULL;
    switcher->next_index = NO_LEVEL;
    if (!adopt_viewer(switcher, level_runner_move_on(switcher->runner)))
        return false;
    if (status.progress == RELOAD_DONE)
        show_warnings(switcher, "");
    else
        announce(switcher, &status);
    return true;
}

bool level_switcher_step(LevelSwitcher *switcher)
{
    int32_t index = viewer_next_level(switcher->runner->session->viewer);
    if (index != NO_LEVEL)
        start_loading(switcher, index);
    if (viewer_is_over(switcher->runner->session->viewer))
        return true;
    return switcher->next ? poll_next(switcher) : switcher->current ? poll_current(switcher) : true;
}

void level_switcher_end(LevelSwitcher *switcher)
{
    cancel_next(switcher);
    reloader_close(switcher->current);
    free(switcher->known.bytes);
}
