/* Shade maps over the finished frame: drifting mist, and a fade toward the edges. */
#pragma once

#include "render/effects/fade.h"
#include "render/kernels/jobs/band.h"
#include "render/view/view.h"

/* Each takes an amount from the view's air, which is above 0. */
void filter_mist(const Band *band, const FadeTable *fade, const View *view, Rect screen);
void filter_edges(const Band *band, const FadeTable *fade, const View *view, Rect screen);
