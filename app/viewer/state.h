/* The inside of a Viewer, for the files of this folder. */
#pragma once

#include "app/viewer/hud/hud.h"
#include "app/viewer/tour/tour.h"
#include "app/viewer/viewer.h"

/* What the command `show` turns on and off. */
typedef enum Showable {
    SHOW_MOVERS,
    SHOW_OBJECTS,
    SHOW_FLARES,
    SHOW_HUD,
    SHOW_STATS,
    SHOW_READOUT,
    SHOWABLE_COUNT
} Showable;

/* How the world is shown: the viewer's own settings, which no kl_world holds. */
typedef struct Presentation {
    Hud hud;
    kl_view_mode mode;
    int32_t brightness;
    bool shows[SHOWABLE_COUNT];
    bool has_hand_lamp, is_paused;
    uint32_t frame_microseconds; /* smoothed */
} Presentation;

typedef struct Checkpoint {
    void *world; /* as kl_world_save() writes it */
    size_t world_size;
    Presentation shown;
} Checkpoint;

/* TOUR_LEADING moves the player. TOUR_ASIDE leaves the player to the keys, until those are idle. */
typedef enum TourState { TOUR_OFF, TOUR_LEADING, TOUR_ASIDE } TourState;

typedef struct Touring {
    TourState state;
    uint16_t lap;
    int32_t idle_ticks; /* since the last input, in TOUR_ASIDE */
    bool has_checkpoint;
    Tour tour;
} Touring;

struct Viewer {
    const kl_level *level;
    kl_world *world;
    kl_body player;
    Presentation shown;
    Touring touring;
    Checkpoint checkpoint;
    Recorder *recorder;
    Replay *replay;
    int32_t next_level; /* see viewer_next_level() */
    bool is_over;
};

/* The camera pose, `blend` of the way through the last tick. */
kl_pose viewer_eye(const Viewer *viewer, kl_fixed blend);

/* Runs a tick with `input` going to the player, whatever page is open. If it is `forced`, time runs
 * even in a pause. */
void viewer_advance(Viewer *viewer, const kl_input *input, bool forced);

/* Ends the walk, to go on in the listed level of that name. Returns false if there is none. */
bool viewer_go_to_level(Viewer *viewer, TextSpan name);
