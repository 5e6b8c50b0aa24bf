/* Instances of meshes. They are gathered during the inlet walk, from the cells that it enters, and
 * drawn over the world once that is done. */
#pragma once

#include "render/mesh/instance_state.h"
#include "render/renderer.h"

typedef struct Meshes Meshes;

/* Returns NULL if the level has no instances, or the arena is full. */
Meshes *meshes_create(Arena *arena, const Level *level, const RendererOptions *options,
                      const CoverageBuffer *cover);

/* Borrows them until the frame is done. */
void meshes_begin(Meshes *meshes, const MeshLights *lights, const Camera *camera);

/* Call it before anything in the cell is covered. Nothing beyond `horizon` units is gathered. */
void meshes_gather(Meshes *meshes, const CoverageBuffer *cover, int32_t cell, int32_t horizon);

/* Keeps the depth of a layer whose sights are mapped, and which is about to be forgotten. */
void meshes_keep_depth(Meshes *meshes, const PatchLayer *layer);

/* Draws them into `frame`, among the last opaque layer. `fog` may be NULL. */
void meshes_draw(Meshes *meshes, const PatchLayer *layer, const Frame *frame, const FogTable *fog);

/* NULL if `meshes` is, or if none has been gathered in this frame. */
const DepthBuffer *meshes_depth(const Meshes *meshes);

/* A number that changes whenever the light on the instances in the last frame does. */
uint32_t meshes_light_version(const Meshes *meshes, const Level *level, Lightmaps *lightmaps);
