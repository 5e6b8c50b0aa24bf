/* A display list of text, boxes and pictures. It is drawn over each band of a frame while that band
 * is still in the cache. */
#pragma once

#include "data/base/arena.h"
#include "data/level/surfaces.h"
#include "render/view/frame.h"

enum {
    OVERLAY_REACH = 1 << 20, /* pixels: the limit on a position, and on the size of a box */
    OVERLAY_SCALE_LIMIT = 64,
};

typedef enum OverlayKind { OVERLAY_TEXT, OVERLAY_BOX, OVERLAY_PICTURE } OverlayKind;

/* An item of the display list, where it is followed by `length` characters of text. */
typedef struct OverlayItem {
    OverlayKind kind;
    int32_t x, y;          /* the pixel at its top left */
    int32_t scale;         /* pixels of the frame to each pixel of the item */
    int32_t width, height; /* before scaling; overlay_add() finds the height of a text */
    uint32_t colour;       /* 0xRRGGBB */
    uint32_t length;
    const uint32_t *pixels; /* of a picture: 0xAARRGGBB */
} OverlayItem;

typedef struct Overlay {
    const Colours *colours;
    uint8_t *list;
    size_t size, used;
} Overlay;

/* If the arena is full, this only measures, and the overlay must not be used. `size` is the list's,
 * in bytes, and at most a megabyte. */
Overlay overlay_create(Arena *arena, const Colours *colours, size_t size);

/* Copies `text`, and borrows a picture's pixels. Returns false if there is no room. */
bool overlay_add(Overlay *overlay, OverlayItem item, const char *text);

static inline void overlay_clear(Overlay *overlay)
{
    overlay->used = 0;
}

/* An OverlayFunction, whose context is an Overlay. */
void overlay_draw(const void *context, const Frame *frame, int32_t top, int32_t bottom);

/* A hash of all that the overlay would draw. */
uint32_t overlay_hash(const Overlay *overlay);
