/* Lump lookup in a Doom WAD, and in the IWAD under it that gives whatever it lacks. */
#pragma once

#include "data/import/files/doom_directory.h"
#include "data/import/report/report.h"
#include "data/import/search/import_options.h"

/* Flats and sprites lie between marker lumps, in namespaces of their own. */
typedef enum DoomNamespace {
    NAMESPACE_GLOBAL,
    NAMESPACE_FLATS,
    NAMESPACE_SPRITES,
    NAMESPACE_COUNT
} DoomNamespace;

/* A lump by name, as an entry of an stb_ds map. */
typedef struct DoomLumpEntry {
    DoomName key;
    FileBytes value;
} DoomLumpEntry;

typedef struct DoomWads {
    FileBytes own, iwad;
    /* Stb_ds maps, in the order in which each name first appears. */
    DoomLumpEntry *namespaces[NAMESPACE_COUNT];
} DoomWads;

/* Opens the IWAD, if `wads->own` needs one for `level`, and indexes the lumps of both. */
bool doom_wads_stack(DoomWads *wads, const char *path, DoomName level, const ImportOptions *options,
                     Report *report);
void doom_wads_close(DoomWads *wads);

/* The last lump of that name; its size is 0 if there is none. */
FileBytes doom_wads_find(DoomWads *wads, DoomNamespace space, DoomName name);
