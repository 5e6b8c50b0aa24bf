/* The scene's lamps made ready for the bake, and the level's table of lamps. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/occluders.h"

enum { NO_LAMP = -1 };

/* One of the scene's lamps. Copies follow one another, and have the same `lamp`. */
typedef struct Source {
    const SceneLamp *given;
    int lamp;    /* in the level */
    int bounces; /* the lamp under which its bounced light is stored, or NO_LAMP */
    Point position;
    double range; /* its light is too faint to matter beyond this */
    Point *ways;  /* toward a sun or a sky, as an stb_ds array */
} Source;

/* Its arrays are stb_ds arrays. */
typedef struct Sources {
    Source *all;
    SceneLamp *suns;                    /* of the other hours */
    BoxTree reaching;                   /* by source: all that it could light */
    int world_minimum, *brush_minimums; /* the lamps that carry minimum light, or NO_LAMP */
    int even_lamp; /* lights a scene that has no light of its own; otherwise NO_LAMP */
} Sources;

/* Fills the draft's lamps: the scene's in order, then the suns of the other hours, then minimum
 * light, then bounce groups. Sets the summary's hour. */
Sources sources_create(Draft *draft, const Obstacles *obstacles, Report *report);
void sources_free(Sources *sources);

enum { SOFT_LAMP_RAYS = 16 };

/* Gives the points from which a lamp that is no sun or sky shines, and returns their count. */
int source_points(const Source *source, Point points[SOFT_LAMP_RAYS]);

/* Whether nothing but the console changes the lamp. */
bool source_is_steady(const Source *source, const Lamp *lamps);

/* Once the draft has its KIN lists, gives each lamp its share of its bounce group. */
void sources_share_groups(const Sources *sources, Draft *draft);
