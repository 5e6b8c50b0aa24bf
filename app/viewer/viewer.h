/* The viewer: one player in a kl_world, with a HUD, a console, a tour and replays. It reaches the
 * engine only through kinlamp.h. It advances in fixed ticks, so a walk repeats exactly. */
#pragma once

#include "app/viewer/hud/pages.h"
#include "app/viewer/replay.h"
#include "data/base/arena.h"

typedef struct Viewer Viewer;

/* What to create a viewer's world with. */
extern const kl_world_def VIEWER_WORLD_DEF;

/* Lives in `arena`, and borrows a new world of `level`. Returns NULL if the arena is full, and then
 * leaves the world as it is. The player stands at the level's start. */
Viewer *viewer_create(Arena *arena, const kl_level *level, kl_world *world);

/* Has a new viewer go on where `older` stands, in a newer bake of its level (a hot reload). It
 * borrows nothing from `older`, which is then fit only to be destroyed. */
void viewer_take_over(Viewer *viewer, Viewer *older);

/* Puts the eye exactly at `pose`, at rest. Returns false if that is out of range. */
bool viewer_place(Viewer *viewer, kl_pose pose);

/* Runs one tick, with the replay's input in place of `input` while there is a replay. */
void viewer_tick(Viewer *viewer, const kl_input *input);

/* What a viewer may be given besides its world. Any field may be zero. The viewer borrows them. */
typedef struct ViewerTools {
    LevelList level_list;
    Recorder *recorder; /* is given every tick and command from now on */
    Replay *replay;     /* takes the place of the input, until it ends or Esc is pressed */
} ViewerTools;

void viewer_attach(Viewer *viewer, const ViewerTools *tools);

/* Runs a tick of the replay. Returns false if there was none left. */
bool viewer_replay_tick(Viewer *viewer);

enum { NO_LEVEL = -1 };

/* The index in the level list of the level that the walk has ended for, or NO_LEVEL. */
int32_t viewer_next_level(const Viewer *viewer);

/* Resumes a walk that had ended for another level, and shows `reason` as a notice. */
void viewer_stay(Viewer *viewer, const char *reason);

/* Tells the HUD's stats how long the last frame took to draw. */
void viewer_note_frame_time(Viewer *viewer, uint32_t microseconds);

/* What the player sees `blend` of the way from the tick before last (0) to the last (KL_ONE). Its
 * `fov` is 0. It also brings the HUD up to date. */
kl_view viewer_view(Viewer *viewer, kl_fixed blend);

/* Adds the HUD of the latest view to the overlay of the next frame. A terminal whose frames are too
 * small to write in passes a `caption`, and the HUD's text goes there instead. */
void viewer_draw_hud(const Viewer *viewer, kl_renderer *renderer, Writer *caption);

enum { NO_LAP = -1 };

/* The tour's lap, counting from 0, or NO_LAP unless the tour is moving the player. */
int32_t viewer_tour_lap(const Viewer *viewer);

/* `brightness` is clamped to within KL_BRIGHTNESS_LIMIT of 0. */
void viewer_set_brightness(Viewer *viewer, int32_t brightness);

/* The HUD is off until this turns it on. */
void viewer_show_hud(Viewer *viewer, bool shown);

/* Puts a copy of `text` on the HUD for a few seconds. */
void viewer_notice(Viewer *viewer, const char *text);

/* Puts a copy of `text` at the top, even if the HUD is off, until another or "" takes its place. */
void viewer_set_banner(Viewer *viewer, const char *text);

/* Whether a page is open, such as the console, so that keys are letters. */
bool viewer_is_typing(const Viewer *viewer);

/* Whether the walk has ended: by quitting, or for another level. */
bool viewer_is_over(const Viewer *viewer);
