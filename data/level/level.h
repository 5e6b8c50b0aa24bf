/* A baked level: flat, constant tables that refer to each other by index, and are used where they
 * lie in memory. Lengths are Fixed16 level units, unless a field says otherwise. */
#pragma once

#include <stddef.h>

#include "data/level/cells.h"
#include "data/level/entities.h"
#include "data/level/models.h"
#include "data/level/path_lamps.h"
#include "data/level/solids.h"
#include "data/level/stops.h"
#include "data/level/surfaces.h"
#include "data/level/triggers.h"

enum {
    FOG_LIMIT = 16,   /* the greatest density of fog */
    DIMMER_LIMIT = 8, /* the greatest factor on a lamp's own brightness */
};

_Static_assert(PART_VERTEX_LIMIT <= SAMPLE_SIDE_LIMIT * SAMPLE_SIDE_LIMIT,
               "one surface has a light sample for each vertex of a part");

/* What holds for the level as a whole. */
typedef struct LevelHeader {
    Box bounds;           /* of its geometry */
    Pose start;           /* of the player's eye */
    BodyShape body_shape; /* of the player */
    Fixed16 gravity;      /* units a second squared */
    uint32_t title;       /* in `names` */
    uint32_t sealed;      /* nonzero if nothing inside can see out, except through the sky */
    uint32_t is_tall;     /* made for VGA's tall pixels, and so drawn 1.2 times as tall */
    uint32_t first_dome_facet, dome_facet_count; /* the sky dome, centred on the eye */
    uint32_t hour;                               /* the time of day at the start */
    Fixed16 fog, horizon;                        /* at the start, as in Air */
    Rgb fog_colour;
    uint8_t rain; /* percent */

    /* A replay recognises its level by either of these hashes. `source_hash` is 0 in a file of
     * version 1. */
    uint32_t solids_hash; /* of the collision geometry; it outlasts edits to lamps and textures */
    uint32_t source_hash; /* of the source file; it outlasts changes to the baker */
} LevelHeader;

/* Every table of a level: its tag in the .kin file, the type of an item, and the fields of Level
 * that hold its address and length.
 * `header` and `colours` have one item. `names` holds strings that each end in a NUL, and the one
 * at offset 0 is empty. `warnings` holds a string for each warning of the bake. */
#define LEVEL_TABLES(TABLE)                                              \
    TABLE("SUMM", LevelHeader, header, header_count)                     \
    TABLE("NAME", char, names, names_size)                               \
    TABLE("WARN", char, warnings, warnings_size)                         \
    TABLE("VERT", Vector, vertices, vertex_count)                        \
    TABLE("CORN", uint32_t, corners, corner_count)                       \
    TABLE("FACE", Facet, facets, facet_count)                            \
    TABLE("SPLT", BspNode, bsp_nodes, bsp_node_count)                    \
    TABLE("DETL", DetailNode, detail_nodes, detail_node_count)           \
    TABLE("CELL", Cell, cells, cell_count)                               \
    TABLE("WALL", Wall, walls, wall_count)                               \
    TABLE("INLT", Inlet, inlets, inlet_count)                            \
    TABLE("SURF", Surface, surfaces, surface_count)                      \
    TABLE("TEXR", Texture, textures, texture_count)                      \
    TABLE("TEXL", uint8_t, texels, texel_count)                          \
    TABLE("COLR", Colours, colours, colours_count)                       \
    TABLE("LAMP", Lamp, lamps, lamp_count)                               \
    TABLE("KINS", Kin, kins, kin_count)                                  \
    TABLE("GATE", Gate, gates, gate_count)                               \
    TABLE("STRN", uint8_t, strengths, strength_count)                    \
    TABLE("MWRD", uint32_t, vertex_words, vertex_word_count)             \
    TABLE("MTRI", Triangle, triangles, triangle_count)                   \
    TABLE("MPRT", MeshPart, parts, part_count)                           \
    TABLE("MAST", Master, masters, master_count)                         \
    TABLE("INST", Instance, instances, instance_count)                   \
    TABLE("FLOK", InstanceCluster, clusters, cluster_count)              \
    TABLE("FLKM", uint32_t, cluster_members, cluster_member_count)       \
    TABLE("PROB", LightProbe, probes, probe_count)                       \
    TABLE("CONT", CellObjects, cell_objects, cell_objects_count)         \
    TABLE("ROVR", PathLamp, path_lamps, path_lamp_count)                 \
    TABLE("WAYP", Waypoint, waypoints, waypoint_count)                   \
    TABLE("HUSG", MeshBvhNode, mesh_bvh_nodes, mesh_bvh_node_count)      \
    TABLE("HUSK", CollisionMesh, collision_meshes, collision_mesh_count) \
    TABLE("MOVR", Mover, movers, mover_count)                            \
    TABLE("BEND", PathPoint, path_points, path_point_count)              \
    TABLE("TRIG", Trigger, triggers, trigger_count)                      \
    TABLE("DEED", TriggerAction, actions, action_count)                  \
    TABLE("STOP", Stop, stops, stop_count)                               \
    TABLE("POOL", Liquid, liquids, liquid_count)                         \
    TABLE("SOLD", Solid, solids, solid_count)                            \
    TABLE("SPLN", Plane, solid_planes, solid_plane_count)                \
    TABLE("SGRP", SolidBvhNode, solid_bvh_nodes, solid_bvh_node_count)   \
    TABLE("ENTS", LevelEntity, entities, entity_count)                   \
    TABLE("KEYS", KeyValue, key_values, key_value_count)

#define LEVEL_FIELDS(tag, Item, name, length) \
    const Item *name;                         \
    uint32_t length;

typedef struct Level {
    LEVEL_TABLES(LEVEL_FIELDS)
} Level;

/* How much memory level_open() needs to bring an older .kin file up to date. It is 0 for a file of
 * this version, and for one that will be refused. */
size_t level_upgrade_size(const void *file, size_t size);

/* Checks a .kin file and points `level` into it. `upgrades` is level_upgrade_size() bytes of zeros,
 * and takes the tables whose items have grown since the file was baked. Both blocks are aligned to
 * 4 bytes and outlive the level. Returns NULL, or what is wrong. After this no count or index needs
 * checking again. */
const char *level_open(Level *level, const void *file, size_t size, void *upgrades);

/* The warning after `previous`, or the first if that is NULL. Returns NULL after the last. */
const char *level_next_warning(const Level *level, const char *previous);

/* The cell that holds `point`, or NO_NODE if that is rock or outside a sealed level. */
int32_t level_cell_at(const Level *level, Vector point);

/* A mover's translation from where it is stored. A mover position is the part of its path that it
 * has covered, from 0 to FIXED16_ONE. */
Vector mover_offset(const Level *level, const Mover *mover, Fixed16 position);

/* How many of a mover's path points come before `position`. */
uint32_t mover_path_points_before(const Level *level, const Mover *mover, Fixed16 position);

/* The box around a mover at every position on its path. */
Box mover_range(const Level *level, const Mover *mover);

/* Whether any surface of the level is translucent or has holes. */
bool level_has_translucency(const Level *level);

/* The texture that a surface shows. `mover_positions` has an item for each mover, or is NULL. */
uint32_t level_surface_texture(const Level *level, const Surface *surface,
                               const Fixed16 *mover_positions);

/* The frame of an animated texture that shows at a time. */
const Texture *level_texture_at(const Level *level, uint32_t texture, uint32_t milliseconds);
