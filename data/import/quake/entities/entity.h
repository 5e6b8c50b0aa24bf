/* An entity of a Quake level: a list of keys and values.
 *
 * Reading a key leaves a note on its pair, even through a const entity. From those notes,
 * map/entity_warnings.h reports the keys that nothing read and the values that were not
 * understood. */
#pragma once

#include "data/import/geometry/affine.h"

enum { ENTITY_NUMBERS_MOST = 4 }; /* the most numbers read from one value */

_Static_assert(ENTITY_NUMBERS_MOST < 8, "`counts_read` has a bit for each count");

typedef struct EntityPair {
    char *key, *value;
    int line;

    bool is_read;
    uint8_t counts_read; /* bit N is set if the value was read as N numbers */
    uint32_t flags_read; /* the bits of the value that entity_has_flag() has tested */
    char *warning;       /* from entity_warn(), or NULL */
} EntityPair;

typedef struct Entity {
    EntityPair *pairs;           /* an stb_ds array */
    int line;                    /* where it begins in its file */
    const struct Entity *target; /* set by entities_link() */
} Entity;

/* entity_pair() gives the last pair with `key`, or NULL, and entity_peek() its value, or "".
 * Neither counts as reading the key. */
EntityPair *entity_pair(const Entity *entity, const char *key);
const char *entity_peek(const Entity *entity, const char *key);

/* The last value given for `key`, or "". */
const char *entity_text(const Entity *entity, const char *key);

bool entity_is(const Entity *entity, const char *key, const char *value);

/* Whether the entity's classname starts with `prefix`. */
bool entity_class_starts_with(const Entity *entity, const char *prefix);

/* Chooses between two spellings of one key: `key` if the entity has it, and otherwise `other`. */
const char *entity_either(const Entity *entity, const char *key, const char *other);

/* The numbers at the start of a value, which spaces or commas separate. */
typedef struct EntityNumbers {
    double each[ENTITY_NUMBERS_MOST];
    int count; /* may be more than `each` holds */
    bool has_comma;
    bool has_rest; /* the numbers are followed by something that is not a finite number */
} EntityNumbers;

EntityNumbers entity_parse_numbers(const char *value);

/* Whether `numbers` can be read as `count` numbers. Any more are ignored, as in Quake. */
bool entity_numbers_suffice(const EntityNumbers *numbers, int count);

/* Fills `numbers`, or returns false if the value does not start with `count` of them. */
bool entity_numbers(const Entity *entity, const char *key, double *numbers, int count);

/* These give `fallback` if the key is missing or has too few numbers. */
double entity_number(const Entity *entity, const char *key, double fallback);
Point entity_point(const Entity *entity, const char *key, Point fallback);

/* Clamps `number`, which came from `key`, with a warning if that changes it. */
double entity_clamp(const Entity *entity, const char *key, double number, double low, double high);

/* entity_number(), clamped by entity_clamp(). */
double entity_number_within(const Entity *entity, const char *key, double fallback, double low,
                            double high);

/* Drops the fraction of `number`, which came from `key`, with a warning if it has one. */
double entity_truncate(const Entity *entity, const char *key, double number);

/* Whether a bit of the entity's `spawnflags` is set. */
bool entity_has_flag(const Entity *entity, uint32_t flag);

/* Queues a warning at the line of `key`, if the entity has that key. The text continues the words
 * "the key KEY of CLASS". Only the first warning on a key is kept. */
void entity_warn(const Entity *entity, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Counts all the keys and flags as read, for an entity that is left out as a whole. */
void entity_mark_all_read(const Entity *entity);

/* The transform that scales, turns by pitch (nose down), yaw and roll as Quake does, and moves to
 * the entity's `origin`. */
Affine entity_transform(const Entity *entity, Point scale, Point angles);

/* A copy of a `message` as plain text: \n becomes `line_break`, and \b, which changes the colour of
 * the letters in Quake, is left out. Release it with free(). */
char *entity_unescape(const char *message, char line_break);

void entity_free(Entity *entity);
