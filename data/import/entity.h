/* An entity of a Quake level: a list of keys and values. */
#pragma once

#include "data/import/affine.h"

typedef struct EntityPair {
    char *key, *value;
} EntityPair;

typedef struct Entity {
    EntityPair *pairs; /* an stb_ds array */
    int line;          /* where it begins in its file */
} Entity;

/* The last value given for `key`, or "". */
const char *entity_text(const Entity *entity, const char *key);

bool entity_is(const Entity *entity, const char *key, const char *value);

/* Whether its class name starts with `prefix`. */
bool entity_is_kind(const Entity *entity, const char *prefix);

/* These give `fallback` if the key is missing, empty or not a finite number. */
double entity_number(const Entity *entity, const char *key, double fallback);
Point entity_point(const Entity *entity, const char *key, Point fallback);

/* Scales, turns by pitch (nose down), yaw and roll as Quake does, and moves to its `origin`. */
Affine entity_placing(const Entity *entity, Point scale, Point angles);

/* A copy of a `message`, with `line_break` for each backslash and n. Release it with free(). */
char *entity_unfold(const char *message, char line_break);

/* The first of `entities` that bears the name in its `target`, or NULL. */
const Entity *entity_target(const Entity *entity, const Entity *entities);

/* `first`, its target and so on, each once, as an stb_ds array. `rejoins` is set to the index of
 * the one that the last is aimed at, or to -1. */
const Entity **entity_chain(const Entity *first, const Entity *entities, int *rejoins);

void entity_free(Entity *entity);
