/* Which of Quake's classes the importer supports, and which classes and keys it may pass over
 * without a warning: those that only concern the game's rules, a compiler or an editor. */
#pragma once

#include <stdbool.h>

typedef enum QuakeClassKind {
    CLASS_UNKNOWN,
    CLASS_VARIANT, /* unknown, but taken for a supported class that its name begins with */
    CLASS_GAME,    /* combat, sound, monsters, items or scores */
    CLASS_BRUSHES, /* supported, and does nothing without brushes */
    CLASS_POINT,   /* supported, and has no use for brushes */
    CLASS_EITHER,  /* supported, with or without brushes */
} QuakeClassKind;

QuakeClassKind quake_class_kind(const char *class_name);

/* Whether nothing is lost if this pair goes unread. For `spawnflags`, pass one bit at a time. */
bool quake_pair_is_harmless(const char *class_name, const char *key, const char *value);
