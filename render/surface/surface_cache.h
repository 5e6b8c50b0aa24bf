/* The bounded cache of lit texels, by surface and mip level.
 *
 * It is a ring of rows, TEXEL_PITCH wide. Surfaces of like height stand side by side on a shelf of
 * rows, and a new shelf takes the oldest rows. Rows are numbered on and on round the ring, so an
 * entry's age alone says whether it is still there, and nothing is ever freed. */
#pragma once

#include "data/base/arena.h"
#include "render/surface/perspective.h"

enum { SHELF_GRAIN = 4, SHELF_KINDS = SURFACE_SIZE_LIMIT / SHELF_GRAIN };

typedef struct CacheShelf {
    uint32_t row;
    int32_t used; /* columns */
} CacheShelf;

typedef struct SurfaceCache {
    const Level *level;
    uint8_t *texels; /* a block's window can be read from any of them */
    uint32_t rows;
    uint32_t next_row;
    uint32_t oldest_held; /* the oldest row claimed since the last release */
    CacheShelf shelves[SHELF_KINDS];
    struct CachedSurface *surfaces;
} SurfaceCache;

/* Says which light a surface's texels were lit by. */
typedef struct TexelVersion {
    uint32_t baked, live, texture;
} TexelVersion;

/* Texels that must be lit before they are drawn: those in `wanted` but not in `kept`. */
typedef struct SurfaceBuild {
    uint32_t surface;
    int32_t mip;
    int32_t first_texel; /* of the whole surface */
    Rect wanted, kept;
} SurfaceBuild;

typedef enum CacheClaim {
    CLAIM_FRESH,
    CLAIM_STALE,  /* the caller must do the refill */
    CLAIM_NO_ROOM /* until the other claims are released */
} CacheClaim;

/* Its size follows from the number of pixels in a frame. A `limit` in bytes, unless it is 0,
 * shrinks it as far as the room for two of the largest surfaces. */
void surface_cache_init(SurfaceCache *cache, Arena *arena, const Level *level, int32_t pixels,
                        size_t limit);

/* Sets the sight's `first_texel`, and holds those texels until the next release. Only the texels
 * that a sight shows are lit, and they stay so for as long as `version` is the same. */
CacheClaim surface_cache_claim(SurfaceCache *cache, VisibleSurface *visible, TexelVersion version,
                               SurfaceBuild *build);
void surface_cache_release(SurfaceCache *cache);
