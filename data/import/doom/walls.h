/* Vertical brush sides, and Doom's texture alignment (pegging) on them. */
#pragma once

#include "data/import/doom/importer.h"

/* A hidden rectangular side. Its `ends` run anticlockwise round what is behind `plane`. */
SceneSide wall_hidden(const Linear *plane, const Point ends[2], double bottom, double top);

/* Whether a sidedef has no texture for a WALL_ part. */
bool wall_lacks_texture(const DoomSidedef *side, int part);

/* The height of the top of a wall part's texture, before the sidedef's own offset. */
int wall_peg(const DoomMap *map, const DoomLinedef *line, int side, int part, int texture_height);

/* Puts `texture` and its sector's light on `wall`, aligned as that part of that sidedef is in Doom,
 * but `lift` units higher. */
void wall_apply_texture(const DoomImporter *importer, SceneSide *wall, const DoomLinedef *line,
                        int side, int part, DoomTexture texture, int lift);

/* Adds a side to a brush, and grows the brush's bounds, which must begin empty. */
void wall_attach(SceneBrush *brush, SceneSide side);
