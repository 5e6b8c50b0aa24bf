/* One lamp's light on one sheet, shared out among the paths by which it arrives. */
#pragma once

#include "data/bake/light/direct/lamp_light.h"
#include "data/bake/light/lightmap/path_lightmaps.h"

/* Shares out each sample's light as its rays are. */
void shares_add_shining(Shares *shares, const Shining *shining, Samples *samples,
                        const Obstacles *obstacles);
