/* A WAD, and the IWAD under it that gives whatever it lacks. */
#pragma once

#include "data/import/files/doom_directory.h"
#include "data/import/report/report.h"
#include "data/import/search/import_options.h"

/* Flats and sprites stand between markers, and may have the names of other lumps. */
typedef enum DoomNamespace {
    NAMESPACE_GLOBAL,
    NAMESPACE_FLATS,
    NAMESPACE_SPRITES,
    NAMESPACE_COUNT
} DoomNamespace;

/* An entry of an stb_ds map. */
typedef struct DoomLumpEntry {
    DoomName key;
    FileBytes value;
} DoomLumpEntry;

typedef struct DoomWads {
    FileBytes own, iwad;
    DoomLumpEntry *namespaces[NAMESPACE_COUNT]; /* in the order in which each name first comes */
} DoomWads;

/* Finds the IWAD, if `wads->own` needs one for `level`, and shelves the lumps of both. */
bool doom_wads_stack(DoomWads *wads, const char *path, DoomName level, const ImportOptions *options,
                     Report *report);
void doom_wads_close(DoomWads *wads);

/* The last lump of that name; its size is 0 if there is none. */
FileBytes doom_wads_find(DoomWads *wads, DoomNamespace space, DoomName name);
