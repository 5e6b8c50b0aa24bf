/* The paths that Quake's game gives to brush entities. */
#pragma once

#include "data/import/quake/entities/entity.h"
#include "data/import/scene/scene.h"

/* Of all trains together, and of all travelling lamps. Each has its own copy of a shared path. */
enum { PATH_CORNER_LIMIT = 1000000 };

/* Whether it is there at the start of a game for one player, at normal skill. */
bool quake_entity_spawns(const Entity *entity);

/* Whether it is there to be seen, too. */
bool quake_mover_appears(const Entity *entity);

/* An entity, and what has become of its brushes. */
typedef struct SpawnedEntity {
    const Entity *entity;
    Bounds bounds;     /* in the editor; empty if it has none */
    int mover;         /* or NO_MOVER */
    bool loops;        /* it is a train whose path comes back to a corner, */
    double loop_start; /* which is at this mover position */
} SpawnedEntity;

/* The mover that `spawned`, whose entity is linked, becomes. `shift` takes its brushes to where
 * they are stored. */
SceneMover quake_mover(SpawnedEntity *spawned, Point *shift);

/* To Quake, a key that is 0 is a key that is missing. */
double quake_setting(const Entity *entity, const char *key, double fallback);

/* The same, for a key that cannot be negative. */
double quake_amount(const Entity *entity, const char *key, double fallback);

/* The way that its `angle` or `angles` points. */
Point quake_direction(const Entity *entity);
