/* Upright sides, and how Doom lays textures on them. */
#pragma once

#include "data/import/doom/importer.h"

/* A hidden side that stands on two ends, which run anticlockwise round what is behind `plane`. */
SceneSide wall_hidden(const Linear *plane, const Point ends[2], double bottom, double top);

/* Whether a side of a line has no texture for a part. */
bool wall_lacks_texture(const DoomSidedef *side, int part);

/* The height at which the top of a part's texture is, before the side's own offset. */
int wall_peg(const DoomMap *map, const DoomLinedef *line, int side, int part, int texture_height);

/* Shows `texture` on `wall`, lined up as a part of one side of `line` is, but `lift` units higher.
 */
void wall_apply_texture(const DoomImporter *importer, SceneSide *wall, const DoomLinedef *line,
                        int side, int part, DoomTexture texture, int lift);

/* Adds a side to a brush, whose bounds begin empty. */
void wall_attach(SceneBrush *brush, SceneSide side);
