/* A baked level: flat tables that refer to each other by index, used where they lie in memory. */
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

enum { FOG_LIMIT = 16, DIMMER_LIMIT = 8 /* times a lamp's own brightness */ };

typedef struct LevelHeader {
    Box bounds;
    Pose start;           /* of the eye */
    BodyShape body_shape; /* of the player */
    Fixed16 gravity;      /* units a second squared */
    uint32_t title;       /* in `names` */
    uint32_t sealed;      /* nothing inside can see out, except through the sky */
    uint32_t
        is_tall; /* it was made to be seen on VGA's pixels, and so is drawn 1.2 times as tall */
    uint32_t first_dome_facet, dome_facet_count; /* the sky, centred on the eye */
    uint32_t hour;                               /* of the day, at the start */
    Fixed16 fog, horizon;                        /* as in the Air of a view */
    Rgb fog_colour;
    uint8_t rain; /* percent */

    /* A replay knows its level by either of these. `source_hash` is 0 in a file of version 1. */
    uint32_t solids_hash; /* of all that a body bumps into; it outlasts edits to light and paint */
    uint32_t source_hash; /* of the source file; it outlasts changes to the baker */
} LevelHeader;

/* Every table: its chunk's tag, its item, its name, and the name of its length.
 * `header` and `colours` have one item. `names` holds strings, and the one at 0 is empty.
 * `warnings` holds a string for each warning of the bake. */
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

/* How far a mover is from where it is stored, at a mover position from 0 to FIXED16_ONE. */
Vector mover_offset(const Level *level, const Mover *mover, Fixed16 mover_position);

/* How many of its bends come before `mover_position`. */
uint32_t mover_path_points_before(const Level *level, const Mover *mover, Fixed16 mover_position);

/* The box around all the places where it can stand. */
Box mover_range(const Level *level, const Mover *mover);

/* Whether any of its surfaces can be seen through. */
bool level_has_translucency(const Level *level);

/* The texture that a surface shows. `mover_position` is that of each mover, or NULL. */
uint32_t level_surface_texture(const Level *level, const Surface *surface,
                               const Fixed16 *mover_positions);

/* The frame of a texture that shows at a time. */
const Texture *level_texture_at(const Level *level, uint32_t texture, uint32_t milliseconds);
