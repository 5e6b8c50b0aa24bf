/* Converts Quake's brush entities (doors, buttons, lifts, trains and walls) into movers. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

/* The most path corners of all trains together, and of all path lamps. Each counts its own copy of
 * a shared path. */
enum { PATH_CORNER_LIMIT = 1000000 };

/* Whether an entity exists at the start of a single-player game at normal skill. */
bool quake_entity_spawns(const Entity *entity);

/* Whether a brush entity spawns and is visible, unlike a trigger or a ladder. */
bool quake_mover_appears(const Entity *entity);

/* An entity that spawns, and what has become of its brushes. */
typedef struct SpawnedEntity {
    const Entity *entity;
    Bounds bounds;     /* round its brushes where the editor shows them; empty if it has none */
    int mover;         /* or NO_MOVER */
    bool loops;        /* true for a train whose path returns to an earlier corner */
    double loop_start; /* the mover position of the corner that such a train returns to */
} SpawnedEntity;

/* Makes the mover for `spawned`, whose entity is linked. `shift` gets the offset from where its
 * brushes are in the editor to where they are baked. */
SceneMover quake_mover(SpawnedEntity *spawned, Point *shift);

/* Reads a number, or gives `fallback` if it is missing or 0, since Quake cannot tell those
 * apart. */
double quake_setting(const Entity *entity, const char *key, double fallback);

/* As quake_setting(), for a key that cannot be negative. */
double quake_amount(const Entity *entity, const char *key, double fallback);

/* The unit vector along which the entity's `angle` or `angles` points. */
Point quake_direction(const Entity *entity);
