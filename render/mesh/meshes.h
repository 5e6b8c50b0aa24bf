/* Draws the instances of meshes. They are gathered during the inlet walk, from the cells that it
 * enters, with frustum and occlusion culling. They are drawn over the world once that is done. */
#pragma once

#include "data/base/jobs.h"
#include "render/mesh/depth_buffer.h"
#include "render/mesh/instance_state.h"

typedef struct Meshes Meshes;

/* Draws with the size and kernel of `cover`. Returns NULL if the level has no instances, or the
 * arena is full. */
Meshes *meshes_create(Arena *arena, const Level *level, const CoverageBuffer *cover,
                      DepthFillFunction *fill_depth, Jobs jobs);

/* Borrows the camera, and what `lights` points to, until the frame is done. */
void meshes_begin(Meshes *meshes, const MeshLights *lights, const Camera *camera);

/* Queues the parts in a cell that may be seen. Call it before anything in the cell is covered.
 * Nothing beyond `horizon` units is gathered. */
void meshes_gather(Meshes *meshes, const CoverageBuffer *cover, int32_t cell, int32_t horizon);

/* Copies into the depth buffer an opaque layer that has been shaded, and is about to be cleared. */
void meshes_keep_depth(Meshes *meshes, const PatchLayer *layer);

/* Draws the gathered meshes over `frame`. `layer` is the frame's last opaque layer. `fog` may be
 * NULL. */
void meshes_draw(Meshes *meshes, const PatchLayer *layer, const Frame *frame, const FogTable *fog);

/* The depth buffer. It is NULL if `meshes` is, or if no mesh has been gathered in this frame. */
const DepthBuffer *meshes_depth(const Meshes *meshes);

/* A number that changes whenever the light on the instances in the last frame does. */
uint32_t meshes_light_version(const Meshes *meshes, const Level *level, Lightmaps *lightmaps);
