/* Makes the fade tables that fog, filters and flares draw through. */
#pragma once

#include "render/kernels/jobs/fade_table.h"

/* Makes the table fade toward `colour`, unless it does already. */
void fade_set_colour(FadeTable *fade, const Colours *colours, Rgb colour);
