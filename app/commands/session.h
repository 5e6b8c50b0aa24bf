/* What walking, `shot` and `bench` all start from: a viewer, and the means to draw it. */
#pragma once

#include "app/commands/options.h"
#include "app/commands/recording.h"
#include "app/viewer/viewer.h"

typedef struct Session {
    const Options *options;
    const kl_level *level;
    kl_world *world;
    Viewer *viewer;
    kl_renderer_def drawing; /* its size is 0 unless the options give one */
    int threads;
    Words scripts_left; /* the rest of --do, when the walk has ended for another level */
    Recording recording;
    Replay replay;
    Arena arena, replaying; /* the viewer's memory, and the text of the replay */
} Session;

/* Places the player, and runs --replay and --do. `level_list` may be NULL. Borrows `options` and
 * `level`. Call session_end() whatever this returns. */
Status session_begin(Session *session, const Options *options, const kl_level *level,
                     const LevelList *level_list);

/* Ends the session and its recording, and returns what recording_end() does. */
bool session_end(Session *session, bool has_failed);

/* As viewer_view(), with the field of view of the options. */
kl_view session_view(Session *session, Fixed16 blend);
