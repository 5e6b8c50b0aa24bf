#include "app/linux/level_switcher.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A player who has only come to walk is not made to read a long list. */
static void abridge(char text[BANNER_SIZE])
{
    enum { KEPT_LINES = 4 };
    Span rest = text_span(text);
    for (int line = 0; line < KEPT_LINES; line++)
        text_take_until(&rest, "\n");
    if (rest.length)
        snprintf(text + (rest.start - text), rest.length + 1, "...");
}

/* Shows the current level's warnings: all of them after the `state` of a bake, or the first few if
 * that is empty. Returns false if it has none. */
static bool show_warnings(Traffic *traffic, const char *state)
{
    char text[BANNER_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, state);
    text_write(&writer, *state ? ". " : "");
    const char *list = writer.next;
    warning_list_write(&writer, neighbours_current(traffic->neighbours), &traffic->known);
    if (!*state)
        abridge(text);
    if (*list)
        notices_flash_banner(traffic->notices, text);
    return *list;
}

/* A recording holds for one bake of a level, so that one must stay. */
Traffic traffic_begin(Journey *journey, Neighbours *neighbours, Notices *notices)
{
    Traffic traffic = {journey, neighbours, notices, .ahead_index = NO_LEVEL};
    if (neighbours->place.path && !journey->options.record && !journey->options.replay)
        traffic.here = reloader_open(neighbours->place.path, &neighbours->place.search,
                                     &neighbours_current(neighbours)->inputs);
    show_warnings(&traffic, "");
    warning_list_remember(&traffic.known, neighbours->levels.current);
    return traffic;
}

static void turn_back(Traffic *traffic)
{
    reloader_close(traffic->ahead);
    traffic->ahead = NULL;
    traffic->ahead_index = NO_LEVEL;
}

static void set_out(Traffic *traffic, int32_t index)
{
    const Atlas *atlas = &traffic->neighbours->levels.atlas;
    game_stay(traffic->journey->session->game, "");
    if (index == traffic->ahead_index)
        return;
    turn_back(traffic);
    LevelPlace place = neighbours_place(traffic->neighbours, index);
    traffic->ahead = reloader_open(place.path, &place.search, &(BakeInputs){0});
    if (traffic->ahead)
        traffic->ahead_index = index;
    else
        notices_show(traffic->notices, NOTICE_LONG, "%s: %s", atlas->name(atlas->context, index),
                     strerror(errno));
}

static void announce(Traffic *traffic, const Bulletin *bulletin)
{
    const char *state = bulletin->progress == PROGRESS_BAKING  ? "Baking"
                        : bulletin->progress == PROGRESS_ROUGH ? "Draft"
                                                               : "Full quality";
    bool is_done = bulletin->progress == PROGRESS_DONE;
    if (bulletin->progress == PROGRESS_BROKEN)
        notices_set_banner(traffic->notices, bulletin->text);
    else if (bulletin->progress == PROGRESS_BAKING || !show_warnings(traffic, state))
        notices_show(traffic->notices, is_done ? NOTICE_BRIEF : NOTICE_LONG, "%s", state);
    if (is_done)
        warning_list_remember(&traffic->known, traffic->neighbours->levels.current);
}

static TrafficStep welcome(Traffic *traffic, Status status)
{
    if (status != STATUS_DONE)
        return TRAFFIC_FAILED;
    traffic->notices->game = traffic->journey->session->game;
    notices_set_banner(traffic->notices, "");
    return TRAFFIC_SWAPPED;
}

static TrafficStep hear_from_here(Traffic *traffic)
{
    Bulletin bulletin = reloader_take(traffic->here);
    TrafficStep step = TRAFFIC_SAME;
    if (bulletin.level.file.bytes) {
        const Level *newer = neighbours_offer(traffic->neighbours, &bulletin.level, NO_LEVEL);
        step = welcome(traffic, journey_renew(traffic->journey, newer));
    }
    if (bulletin.progress != PROGRESS_NO_NEWS && step != TRAFFIC_FAILED)
        announce(traffic, &bulletin);
    if (bulletin.is_deaf && step != TRAFFIC_FAILED)
        notices_show(traffic->notices, NOTICE_LONG,
                     "Saves may go unseen: raise the limits in /proc/sys/fs/inotify");
    return step;
}

static TrafficStep hear_from_ahead(Traffic *traffic)
{
    Bulletin bulletin = reloader_take(traffic->ahead);
    if (!bulletin.level.file.bytes) {
        if (bulletin.progress == PROGRESS_BAKING)
            announce(traffic, &bulletin);
        if (bulletin.progress == PROGRESS_BROKEN) {
            notices_show(traffic->notices, NOTICE_LONG, "%s", bulletin.text);
            turn_back(traffic);
        }
        return TRAFFIC_SAME;
    }
    neighbours_offer(traffic->neighbours, &bulletin.level, traffic->ahead_index);
    reloader_close(traffic->here);
    traffic->here = traffic->ahead;
    traffic->ahead = NULL;
    traffic->ahead_index = NO_LEVEL;
    TrafficStep step = welcome(traffic, journey_move_on(traffic->journey));
    if (step == TRAFFIC_FAILED)
        return step;
    if (bulletin.progress == PROGRESS_DONE)
        show_warnings(traffic, "");
    else
        announce(traffic, &bulletin);
    return step;
}

TrafficStep traffic_step(Traffic *traffic)
{
    int32_t index = game_next_level(traffic->journey->session->game);
    if (index != NO_LEVEL)
        set_out(traffic, index);
    if (game_is_over(traffic->journey->session->game))
        return TRAFFIC_SAME;
    return traffic->ahead  ? hear_from_ahead(traffic)
           : traffic->here ? hear_from_here(traffic)
                           : TRAFFIC_SAME;
}

void traffic_end(Traffic *traffic)
{
    turn_back(traffic);
    reloader_close(traffic->here);
    free(traffic->known.bytes);
}
