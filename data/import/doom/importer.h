/* A Doom level while it is made into a scene, and the steps of that, in order. */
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
    bool *is_built;             /* by sector: whether any plot is of it */
    SectorLight *sector_lights; /* by sector: its light */
} DoomImporter;

/* Warns of the lumps, lines and sectors that are left out or do nothing. */
void doom_warn_of_unsupported(DoomImporter *importer);

/* Warns of what a line's special would do to one of its tagged sectors, and does not do here. */
void doom_warn_of_partial_effect(DoomImporter *importer, const DoomLinedef *line,
                                 const DoomSector *sector);

/* Gives the scene its panorama. */
void doom_add_sky(DoomImporter *importer);

/* Adds each sector's lamp, and the sun. */
void doom_add_lights(DoomImporter *importer);

/* Adds triggers and movers, and gives each deck its range. False after reporting an error. */
bool doom_add_triggers(DoomImporter *importer);

/* For the wiring, once the decks have their ranges: makes a switch on the line show its use. */
void doom_add_switch(DoomImporter *importer, const DoomLinedef *line, SceneTrigger *trigger);

/* Adds the rock, the floors and ceilings, and the brushes of the movers. */
void doom_add_sector_brushes(DoomImporter *importer);

/* Adds what stands on lines between sectors: see-through textures, and unseen barriers. */
void doom_add_two_sided_lines(DoomImporter *importer);

/* Adds the start, the decorations and their lamps. */
void doom_add_things(DoomImporter *importer);

/* What the console calls a sector's lamp, floor or ceiling. The caller frees it. */
char *doom_label(const char *part, int sector);

/* The brightness of a sector's lamp, at one of Doom's light levels. */
double doom_brightness(int light);
