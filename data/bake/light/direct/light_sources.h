/* Light sources: the scene's lamps made ready for tracing, and the level's table of lamps. */
#pragma once

#include "data/bake/common/draft.h"
#include "data/bake/light/trace/occluders.h"

enum { NO_LAMP = -1 };

/* One of the scene's lamps. The copies of a surface lamp follow one another, and have the same
 * `lamp`. */
typedef struct LightSource {
    const SceneLamp *scene_lamp;
    int lamp;    /* index in the level's lamps */
    int bounces; /* the lamp under which its bounced light is stored, or NO_LAMP */
    Point position;
    double range;      /* units; its light is too faint to matter beyond this */
    Point *directions; /* an stb_ds array of unit vectors toward a sun or a sky; otherwise NULL */
} LightSource;

/* All the light sources of a bake, in stb_ds arrays. */
typedef struct LightSources {
    LightSource *all;
    SceneLamp *suns; /* the moving sun at each hour but the starting one */
    Bvh reaching;    /* by source: the box around all that it could light */
    /* The lamps that carry minimum light, for the world and by brush; or NO_LAMP. */
    int world_minimum, *brush_minimums;
    int even_lamp; /* lights a scene that has no light of its own; otherwise NO_LAMP */
} LightSources;

/* Fills the draft's lamps: the scene's in order, then the suns of the other hours, then minimum
 * light, then bounce groups. Sets the header's hour. */
LightSources light_sources_create(Draft *draft, const Occluders *occluders, Report *report);
void light_sources_free(LightSources *sources);

enum { SOFT_LAMP_RAYS = 16 };

/* Gives the points toward which a point lamp's shadow rays are cast, and returns their count. A
 * soft lamp has a sphere of them. */
int light_source_points(const LightSource *source, Point points[SOFT_LAMP_RAYS]);

/* Whether a source is a positive point lamp that neither flickers nor has a name for triggers to
 * switch it by. */
bool light_source_is_steady(const LightSource *source, const Lamp *lamps);

/* Once the draft has its KIN lists, gives each lamp its share of its bounce group. */
void light_sources_share_groups(const LightSources *sources, Draft *draft);
