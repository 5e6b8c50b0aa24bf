/* Where `shot` and `bench` draw: XRGB pixels in memory on Linux, and video memory on DOS.
 * Each platform has its own easel.c. Nothing may be printed while one is open. */
#pragma once

#include "app/commands/session.h"

typedef struct Easel Easel;

/* How often `bench` goes over its views. */
extern const int easel_passes;

/* On failure it prints the error and returns NULL. */
Easel *easel_open(const Session *session);
void easel_close(Easel *easel);

/* Returns how many pixels nothing covered. */
uint32_t easel_draw(Easel *easel, const View *view, Lamps *lamps);
const Frame *easel_frame(const Easel *easel);

/* Writes what was last drawn, in the format that `path` ends in. An older file is replaced only
 * once the new one is whole. Returns NULL, or what is wrong. */
const char *easel_save(Easel *easel, const char *path);
