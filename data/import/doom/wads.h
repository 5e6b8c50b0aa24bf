/* A WAD, and the IWAD under it that gives whatever it lacks. */
#pragma once

#include "data/import/files/doom_directory.h"
#include "data/import/report/report.h"
#include "data/import/search/import_options.h"

/* Flats and sprites stand between markers, and may have the names of other lumps. */
typedef enum DoomShelf { SHELF_GENERAL, SHELF_FLATS, SHELF_SPRITES, SHELF_COUNT } DoomShelf;

/* An entry of an stb_ds map. */
typedef struct DoomShelved {
    DoomName key;
    FileBytes value;
} DoomShelved;

typedef struct DoomWads {
    FileBytes own, iwad;
    DoomShelved *shelves[SHELF_COUNT]; /* in the order in which each name first comes */
} DoomWads;

/* Finds the IWAD, if `wads->own` needs one for `level`, and shelves the lumps of both. */
bool doom_wads_stack(DoomWads *wads, const char *path, DoomName level, const ImportOptions *options,
                     Report *report);
void doom_wads_close(DoomWads *wads);

/* The last lump of that name; its size is 0 if there is none. */
FileBytes doom_wads_find(DoomWads *wads, DoomShelf shelf, DoomName name);
