/* An entity of a Quake level: a list of keys and values. */
#pragma once

#include "data/import/real.h"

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

void entity_free(Entity *entity);
