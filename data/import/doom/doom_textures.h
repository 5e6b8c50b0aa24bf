/* Turns the flats and composed wall textures that a level names into the scene's textures. */
#pragma once

#include "data/import/doom/map.h"
#include "data/import/doom/wads.h"

typedef enum PaintKind {
    PAINT_FLAT,
    PAINT_WALL,
    PAINT_FENCE, /* a wall texture whose gaps stay clear */
    PAINT_KIND_COUNT
} PaintKind;

typedef struct Paint {
    int texture; /* in the scene, where it may be repeated to fill a whole grain */
    int height;  /* of one repeat */
} Paint;

/* An entry of an stb_ds map. */
typedef struct NamedPaint {
    DoomName key;
    Paint value;
    char **faults; /* warnings about it, as an stb_ds array */
    bool is_told;  /* those have been given for a linedef or sector */
} NamedPaint;

typedef struct Paints {
    Scene *scene;
    DoomWads *wads;
    Report *report;
    const Rgb *palette;
    DoomShelved *recipes; /* of wall textures, in the WAD's order */
    NamedPaint *made[PAINT_KIND_COUNT];
    int64_t room;   /* texels that may still be made */
    int64_t budget; /* texels that may still be drawn into them */
} Paints;

Paints paints_create(Scene *scene, DoomWads *wads, Report *report);

/* Boom's deep water and translucent lines name tables of colours where their front textures would
 * be. This makes those sides bare. */
void paints_drop_colour_tables(Paints *paints, DoomMap *map);

/* What is missing gets a stand-in. One that is animated brings all its frames. */
Paint paints_get(Paints *paints, PaintKind kind, DoomName name);

/* Whether the scene has room for one more texture of this size, which is then counted. */
bool paints_reserve(Paints *paints, int width, int height);

/* Makes a ring of the scene's textures from `first` on, or returns false if their sizes differ. */
bool paints_animate(Paints *paints, int first, double frame_seconds);

/* Frees it, and warns of each fault at the linedefs and sectors that show it. Returns false after
 * reporting too many textures. */
bool paints_finish(Paints *paints, const DoomMap *map, DoomTally *tally);
