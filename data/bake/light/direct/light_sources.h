/* The scene's lamps made ready for the bake, and the level's table of lamps. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/occluders.h"

enum { NO_LAMP = -1 };

/* One of the scene's lamps. Copies follow one another, and have the same `lamp`. */
typedef struct LightSource {
    const SceneLamp *scene_lamp;
    int lamp;    /* in the level */
    int bounces; /* the lamp under which its bounced light is stored, or NO_LAMP */
    Point position;
    double range;      /* its light is too faint to matter beyond this */
    Point *directions; /* toward a sun or a sky, as an stb_ds array */
} LightSource;

/* Its arrays are stb_ds arrays. */
typedef struct LightSources {
    LightSource *all;
    SceneLamp *suns;                    /* of the other hours */
    Bvh reaching;                       /* by source: all that it could light */
    int world_minimum, *brush_minimums; /* the lamps that carry minimum light, or NO_LAMP */
    int even_lamp; /* lights a scene that has no light of its own; otherwise NO_LAMP */
} LightSources;

/* Fills the draft's lamps: the scene's in order, then the suns of the other hours, then minimum
 * light, then bounce groups. Sets the summary's hour. */
LightSources light_sources_create(Draft *draft, const Occluders *occluders, Report *report);
void light_sources_free(LightSources *sources);

enum { SOFT_LAMP_RAYS = 16 };

/* Gives the points from which a lamp that is no sun or sky shines, and returns their count. */
int light_source_points(const LightSource *source, Point points[SOFT_LAMP_RAYS]);

/* Whether nothing but the console changes the lamp. */
bool light_source_is_steady(const LightSource *source, const Lamp *lamps);

/* Once the draft has its KIN lists, gives each lamp its share of its bounce group. */
void light_sources_share_groups(const LightSources *sources, Draft *draft);
