/* The state of a walk through one level. It advances in fixed ticks, so it repeats exactly. */
#pragma once

#include "app/viewer/hud/pages.h"
#include "app/viewer/replay.h"
#include "data/level/daylight.h"
#include "data/world/ticks.h"
#include "input/actions.h"
#include "render/light/lightmaps.h"
#include "render/view/view.h"

typedef struct Game Game;

/* Lives in `arena` and borrows `level`. Returns NULL if the arena is full.
 * The player stands at the level's start. */
Game *game_create(Arena *arena, const Level *level);

/* Has a new game go on where `old` stands, in a newer bake of its level. It borrows nothing. */
void game_take_over(Game *game, const Game *old);

/* Puts the eye exactly at `pose`, at rest. Returns false if that is beyond LEVEL_EXTENT. */
bool game_place(Game *game, Pose pose);

void game_tick(Game *game, const Controls *controls);

/* Any of them may be zero. The game borrows them. */
typedef struct GameTools {
    LevelList level_list;
    Recorder *recorder; /* is given every tick and command from now on */
    Replay *replay;     /* takes the place of the controls, until it ends or Esc is pressed */
} GameTools;

void game_attach(Game *game, const GameTools *tools);

/* Runs a tick of the replay. Returns false if there was none left. */
bool game_replay_tick(Game *game);

enum { NO_LEVEL = -1 };

/* Which level of the level list the game has ended for, or NO_LEVEL. */
int32_t game_next_level(const Game *game);

/* Takes up a game that has ended for another level, and says why. */
void game_stay(Game *game, const char *reason);

/* How long the last frame took to draw. */
void game_note_frame_time(Game *game, uint32_t microseconds);

/* What the player sees `blend` of the way from the tick before last (0) to the last (FIXED16_ONE).
 * Its `fov` is 0. It borrows from the game until the next call. */
View game_view(Game *game, Fixed16 blend);

/* For a display of characters, whose frames are too small to write in. Takes the HUD's words out of
 * the latest view, and writes them as lines. */
void game_spell_hud(const Game *game, View *view, Writer *writer);

/* A hash of the view and all that it borrows, less its time. While that stays the same, so may the
 * picture. */
uint32_t game_fingerprint(const Game *game, const View *view);

/* The time of day, in hours. It is set to any from 0 to twice DAY_HOURS. */
Fixed24 game_hour(const Game *game);
void game_set_hour(Game *game, Fixed24 hours);

enum { NO_LAP = -1 };

/* Counts from 0. It is NO_LAP unless the tour is under way. */
int32_t game_tour_lap(const Game *game);

Lightmaps *game_lightmaps(Game *game);

/* Keeps it within BRIGHTNESS_LIMIT of 0. */
void game_set_brightness(Game *game, int32_t brightness);

/* The HUD is off until this turns it on. */
void game_show_hud(Game *game, bool shown);

/* Puts a copy of `text` on the HUD for a few seconds. */
void game_notice(Game *game, const char *text);

/* Puts a copy of `text` at the top, even if the HUD is off, until another or "" takes its place. */
void game_set_banner(Game *game, const char *text);

/* For people whom flickering and flashing lamps harm. */
void game_still_flicker(Game *game, bool stilled);

/* Changes the brightness of every lamp a little, differently for each `step`. It is for benchmarks.
 */
void game_stir_lamps(Game *game, uint32_t step);

/* Whether a page is open, such as the console, so that keys are letters. */
bool game_is_typing(const Game *game);

/* Whether the player has asked to leave. */
bool game_is_over(const Game *game);
