/* The coverage record of a small frame: for each row, a list of the gaps that are still open. There
 * a shape's row is too short to repay masks, and what it takes from a gap is already a span.
 * These do for such a CoverageBuffer what their namesakes in cover.h and kernel.h do. */
#pragma once

#include "render/cover/coverage.h"
#include "render/cover/scan_convert.h"

void gaps_init(CoverageBuffer *cover, Arena *arena);
void gaps_reset(CoverageBuffer *cover, bool open);
void gaps_open_spans(CoverageBuffer *cover, const PatchList *patches, const ScreenPatch *patch,
                     int32_t band);
void gaps_open_as(CoverageBuffer *cover, const CoverageBuffer *other);
uint32_t gaps_count_open(const CoverageBuffer *cover);

bool gaps_any_open(const CoverageBuffer *cover, Rect rect);
Rect gaps_cover(CoverageBuffer *cover, PatchList *patches, const EdgeChain chains[2], Rect rect,
                int32_t visible);
