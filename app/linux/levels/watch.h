/* Hears when the inputs of a bake may have changed. It watches their folders, since an editor may
 * save by putting another file in a file's place, and since a missing file may appear. */
#pragma once

#include "app/linux/levels/bake_inputs.h"

enum { WATCH_SLOTS = 1 << 16 };

typedef struct Watch {
    int file;                /* readable when anything has happened in a folder */
    bool heeds[WATCH_SLOTS]; /* by a hash of the folder and the name */
} Watch;

void watch_open(Watch *watch);

/* Returns false if the system's limits leave it deaf to any of them. */
bool watch_add(Watch *watch, const BakeInputs *inputs);

/* Returns whether anything that has happened could matter. If so, it first waits a moment for the
 * rest of the save. */
bool watch_read(const Watch *watch);

void watch_close(const Watch *watch);
