/* The render target of `shot` and `bench`: XRGB pixels in memory on Linux, and video memory on DOS.
 * Each platform has its own render_target.c. Nothing may be printed while one is open. */
#pragma once

#include "app/commands/session.h"

/* The first member of each platform's target. */
typedef struct RenderTarget {
    kl_renderer *renderer;
} RenderTarget;

/* How many times `bench` goes over its views. */
extern const int render_target_passes;

/* On failure it prints the error and returns NULL. */
RenderTarget *render_target_open(const Session *session);
void render_target_close(RenderTarget *target);

/* Draws the view, and the overlay that its renderer has been given. */
void render_target_draw(RenderTarget *target, const kl_view *view);

/* Writes what was last drawn, in the format that `path` ends in. An older file is replaced only
 * once the new one is whole. Returns NULL, or what is wrong. */
const char *render_target_save(RenderTarget *target, const char *path);
