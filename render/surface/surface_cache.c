#include "render/surface/surface_cache.h"

#include "render/kernels/jobs/lighting.h"

enum {
    LEAST_ROWS = 2 * SURFACE_SIZE_LIMIT,
    USUAL_ROWS = 32768,
    MOST_ROWS = 131072,
    TEXELS_A_PIXEL = 16,
    WINDOW_ROWS = 17, /* how far past the ring a block's window can reach */
};

/* One surface at one mip level. */
typedef struct CacheEntry {
    uint32_t row;
    uint8_t column;
    bool is_lit;
    uint8_t lit[4]; /* the first column and row that are lit, and then the last */
} CacheEntry;

_Static_assert(SURFACE_SIZE_LIMIT - 1 <= UINT8_MAX, "a texel's column or row fits in a byte");

typedef struct CachedSurface {
    TexelVersion version;
    CacheEntry mips[MIP_COUNT];
} CachedSurface;

/* Row numbers start a whole ring in, so that an entry of zeros is too old. */
static void empty(SurfaceCache *cache)
{
    cache->next_row = cache->oldest_held = 2 * cache->rows;
    __builtin_memset(cache->shelves, 0, sizeof cache->shelves);
}

void surface_cache_init(SurfaceCache *cache, Arena *arena, const Level *level, int32_t pixels,
                        size_t limit)
{
    cache->level = level;
    cache->rows = (uint32_t)int_clamp(pixels / TEXEL_PITCH * TEXELS_A_PIXEL, USUAL_ROWS, MOST_ROWS);
    if (limit && limit / TEXEL_PITCH < cache->rows)
        cache->rows = (uint32_t)int_max((int32_t)(limit / TEXEL_PITCH), LEAST_ROWS);
    cache->texels = arena_take(arena, cache->rows + WINDOW_ROWS, TEXEL_PITCH);
    cache->surfaces = ARENA_TAKE(arena, CachedSurface, level->surface_count);
    empty(cache);
}

static bool is_present(const SurfaceCache *cache, uint32_t row)
{
    return cache->next_row - row <= cache->rows;
}

static void hold(SurfaceCache *cache, uint32_t row)
{
    cache->oldest_held = row < cache->oldest_held ? row : cache->oldest_held;
}

/* Finds room on a shelf. Returns false if that would overwrite texels that are held. A shelf that
 * is half way round the ring takes no more, since they would soon be evicted with it. */
static bool allocate(SurfaceCache *cache, CacheEntry *entry, int32_t width, int32_t height)
{
    CacheShelf *shelf = &cache->shelves[(height - 1) / SHELF_GRAIN];
    bool half_gone = cache->next_row - shelf->row > cache->rows / 2;
    if (half_gone || shelf->used + width > TEXEL_PITCH) {
        uint32_t rows = (uint32_t)(height + SHELF_GRAIN - 1) & -SHELF_GRAIN;
        uint32_t to_end = cache->rows - cache->next_row % cache->rows;
        uint32_t row = cache->next_row + (rows > to_end ? to_end : 0);
        if (row + rows - cache->oldest_held > cache->rows)
            return false;
        *shelf = (CacheShelf){row, 0};
        cache->next_row = row + rows;
    }
    *entry = (CacheEntry){.row = shelf->row, .column = (uint8_t)shelf->used};
    shelf->used += width;
    return true;
}

static CacheEntry *entry_for(SurfaceCache *cache, const VisibleSurface *visible,
                             TexelVersion version)
{
    CachedSurface *surface = &cache->surfaces[visible->surface];
    if (surface->version.baked != version.baked || surface->version.live != version.live ||
        surface->version.texture != version.texture) {
        surface->version = version;
        for (int mip = 0; mip < MIP_COUNT; mip++)
            surface->mips[mip].is_lit = false;
    }
    return &surface->mips[visible->mip];
}

CacheClaim surface_cache_claim(SurfaceCache *cache, VisibleSurface *visible, TexelVersion version,
                               SurfaceBuild *build)
{
    const Surface *surface = &cache->level->surfaces[visible->surface];
    CacheEntry *entry = entry_for(cache, visible, version);
    int32_t width = ((surface->width >> visible->mip) + LIGHTING_GRAIN - 1) & -LIGHTING_GRAIN;
    if (!is_present(cache, entry->row) &&
        !allocate(cache, entry, width, surface->height >> visible->mip))
        return CLAIM_NO_ROOM;
    hold(cache, entry->row);
    int32_t first_texel = (int32_t)(entry->row % cache->rows) * TEXEL_PITCH + entry->column;
    visible->first_texel = first_texel + visible->shown.top * TEXEL_PITCH + visible->shown.left;

    Rect wanted = visible->shown;
    Rect kept = {0};
    if (entry->is_lit) {
        kept = (Rect){entry->lit[0], entry->lit[1], entry->lit[2] + 1, entry->lit[3] + 1};
        if (rect_contains(kept, wanted))
            return CLAIM_FRESH;
        wanted = rect_union(wanted, kept);
    }
    *build = (SurfaceBuild){visible->surface, visible->mip, first_texel, wanted, kept};
    *entry = (CacheEntry){entry->row,
                          entry->column,
                          true,
                          {(uint8_t)wanted.left, (uint8_t)wanted.top, (uint8_t)(wanted.right - 1),
                           (uint8_t)(wanted.bottom - 1)}};
    return CLAIM_STALE;
}

void surface_cache_release(SurfaceCache *cache)
{
    cache->oldest_held = cache->next_row;
    if (cache->next_row > INT32_MAX) { /* before the numbers wrap */
        __builtin_memset(cache->surfaces, 0, cache->level->surface_count * sizeof *cache->surfaces);
        empty(cache);
    }
}
