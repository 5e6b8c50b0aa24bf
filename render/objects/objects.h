/* Instances of meshes. They are gathered during the inlet walk, from the cells that it enters, and
 * drawn over the world once that is done. */
#pragma once

#include "render/objects/stance.h"
#include "render/renderer.h"

typedef struct Objects Objects;

/* Returns NULL if the level has no instances, or the arena is full. */
Objects *objects_create(Arena *arena, const Level *level, const RendererOptions *options,
                        const Cover *cover);

/* Borrows them until the frame is done. */
void objects_begin(Objects *objects, const Lights *lights, const Camera *camera);

/* Call it before anything in the cell is covered. Nothing beyond `horizon` units is gathered. */
void objects_gather(Objects *objects, const Cover *cover, int32_t cell, int32_t horizon);

/* Keeps the depth of a layer whose sights are mapped, and which is about to be forgotten. */
void objects_keep_depth(Objects *objects, const Layer *layer);

/* Draws them into `frame`, among the last opaque layer. `fog` may be NULL. */
void objects_draw(Objects *objects, const Layer *layer, const Frame *frame, const Fog *fog);

/* NULL if `objects` is, or if none has been gathered in this frame. */
const Depth *objects_depth(const Objects *objects);

/* A number that changes whenever the light on the instances in the last frame does. */
uint32_t objects_light_version(const Objects *objects, const Level *level, Lightmaps *lamps);
