/* The surface cache: texels that have been multiplied by their lightmap, kept by surface and mip
 * level, so that texturing is one look-up a pixel.
 *
 * It is a ring of rows, TEXEL_PITCH wide. Surfaces of like height are packed side by side on a
 * shelf of rows, and a new shelf takes the oldest rows. Row numbers keep counting up round the
 * ring, so an entry's age alone says whether it is still there, and nothing is ever freed. */
#pragma once

#include "data/base/arena.h"
#include "data/level/level.h"
#include "render/kernels/jobs/visible_surface.h"

/* A shelf's height is a multiple of SHELF_GRAIN rows. */
enum { SHELF_GRAIN = 4, SHELF_KINDS = SURFACE_SIZE_LIMIT / SHELF_GRAIN };

typedef struct CacheShelf {
    uint32_t row;
    int32_t used; /* columns */
} CacheShelf;

typedef struct SurfaceCache {
    const Level *level;
    uint8_t *texels;                 /* padded, so that a block's window can start at any of them */
    uint32_t rows;                   /* in the ring */
    uint32_t next_row;               /* where the next shelf goes */
    uint32_t oldest_held;            /* the oldest row claimed since the last release */
    CacheShelf shelves[SHELF_KINDS]; /* the one that is being filled, for each height */
    struct CachedSurface *surfaces;
} SurfaceCache;

/* Identifies the baked light, dynamic light and texture frame that a surface was built with. */
typedef struct TexelVersion {
    uint32_t baked, live, texture;
} TexelVersion;

/* A job for the surface builder: to light the texels that are in `wanted` but not in `kept`. */
typedef struct SurfaceBuild {
    uint32_t surface;
    int32_t mip;
    int32_t first_texel; /* the offset of the whole surface's top left in the cache */
    Rect wanted, kept;
} SurfaceBuild;

typedef enum CacheClaim {
    CLAIM_FRESH,  /* the texels are ready */
    CLAIM_STALE,  /* the caller must run the build before it draws */
    CLAIM_NO_ROOM /* the cache is full until the other claims are released */
} CacheClaim;

/* The cache's size follows from the number of `pixels` in a frame. A `limit` in bytes, unless it is
 * 0, shrinks it, but not below the room for two of the largest surfaces. */
void surface_cache_init(SurfaceCache *cache, Arena *arena, const Level *level, int32_t pixels,
                        size_t limit);

/* Sets the visible surface's `first_texel`, and holds its texels until the next release. Only the
 * texels that it shows are lit, and they stay valid for as long as `version` is the same. */
CacheClaim surface_cache_claim(SurfaceCache *cache, VisibleSurface *visible, TexelVersion version,
                               SurfaceBuild *build);
void surface_cache_release(SurfaceCache *cache);
