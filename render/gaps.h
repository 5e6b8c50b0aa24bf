/* The coverage record of a small frame: for each row, a list of the gaps that are still open. There
 * a shape's row is too short to repay masks, and what it takes from a gap is already a span.
 * These do for such a Cover what their namesakes in cover.h and kernel.h do. */
#pragma once

#include "render/cover.h"
#include "render/scan.h"

void gaps_init(Cover *cover, Arena *arena);
void gaps_reset(Cover *cover, bool open);
void gaps_open_spans(Cover *cover, const Patches *patches, const Patch *patch, int32_t band);
void gaps_open_as(Cover *cover, const Cover *other);
uint32_t gaps_count_open(const Cover *cover);

bool gaps_any_open(const Cover *cover, Rect rect);
Rect gaps_cover(Cover *cover, Patches *patches, const Chain chains[2], Rect rect, int32_t sight);
