/* The state of a Doom import, and the steps that fill its scene, in the order in which they run. */
#pragma once

#include "data/import/doom/doom_textures.h"
#include "data/import/doom/subsectors.h"

typedef struct DoomImporter {
    Scene *scene;
    Report *report;
    DoomWarnings warnings;
    DoomMap map;
    DoomBsp bsp;
    DoomTextures textures;
    bool *is_built;             /* by sector: whether any subsector belongs to it */
    SectorLight *sector_lights; /* by sector: the lamps that give its light level */
} DoomImporter;

/* Warns of the lumps, lines and sectors that are left out or do nothing. */
void doom_warn_of_unsupported(DoomImporter *importer);

/* Warns of what a line's special would do to one of its tagged sectors, and does not do here. */
void doom_warn_of_partial_effect(DoomImporter *importer, const DoomLinedef *line,
                                 const DoomSector *sector);

/* Gives the scene its sky, as a panorama. */
void doom_add_sky(DoomImporter *importer);

/* Adds each sector's lamp, and the sun. */
void doom_add_lights(DoomImporter *importer);

/* Adds triggers and movers, and gives each floor and ceiling its range of travel. Returns false
 * after reporting an error. */
bool doom_add_triggers(DoomImporter *importer);

/* Makes `trigger` swap the switch texture on `line`, if it has one. doom_add_triggers() calls it
 * once the ranges of travel are known. */
void doom_add_switch(DoomImporter *importer, const DoomLinedef *line, SceneTrigger *trigger);

/* Adds brushes for the solid space, the floors, the ceilings and the movers. */
void doom_add_sector_brushes(DoomImporter *importer);

/* Adds masked middle textures, and clip brushes for impassable two-sided linedefs. */
void doom_add_two_sided_lines(DoomImporter *importer);

/* Adds the player's start, the decorations and their lamps, and an entity for every thing. */
void doom_add_things(DoomImporter *importer);

/* The console's name for a sector's lamp, floor or ceiling, such as "floor12". The caller frees
 * it. */
char *doom_label(const char *part, int sector);

/* Converts a Doom light level, from 0 to 255, to a lamp's brightness. */
double doom_brightness(int light);
