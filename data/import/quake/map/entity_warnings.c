#include "data/import/quake/map/entity_warnings.h"

#include <stdio.h>
#include <string.h>

#include "data/import/quake/entities/classes.h"
#include "data/import/quake/entities/placed_models.h"
#include "data/import/quake/entities/target_graph.h"

typedef struct KnownName {
    const char *key;
    bool value;
} KnownName;

typedef struct EntityChecker {
    const char *path;
    Report *report;
    KnownName *names; /* an stb_ds set of every targetname */
} EntityChecker;

/* Warns of a value that is not the numbers that it was read as. A key may be read with more than
 * one count, as a `scale` is one number or three. */
static void check_numbers(const EntityChecker *checker, const EntityPair *pair)
{
    static const char *const COUNTS[ENTITY_NUMBERS_MOST + 1] = {"", "a number", "two numbers",
                                                                "three numbers", "four numbers"};
    EntityNumbers found = entity_parse_numbers(pair->value);
    int wanted = 0, used = 0;
    for (int count = 1; count <= ENTITY_NUMBERS_MOST; count++) {
        if (pair->counts_read >> count & 1) {
            wanted = count;
            used = entity_numbers_suffice(&found, count) ? count : used;
        }
    }
    if (used == found.count && !found.has_rest) {
        if (found.has_comma)
            report_warning(checker->report, checker->path, pair->line,
                           "the commas in \"%.64s\" are read as spaces", pair->key);
        return;
    }
    char outcome[128] = "is ignored";
    for (int i = 0, length = 0; i < used; i++)
        length += snprintf(outcome + length, sizeof outcome - length, "%s %.10g",
                           i ? "" : "is read as", found.each[i]);
    report_warning(checker->report, checker->path, pair->line,
                   "\"%.64s\" \"%.64s\" is not %s, and %s%s", pair->key, pair->value,
                   wanted == 1 && found.count > 1 ? "one number" : COUNTS[wanted], outcome,
                   found.has_comma ? "; write a fraction with a point" : "");
}

static void check_flags(const EntityChecker *checker, const Entity *entity, const EntityPair *pair)
{
    const char *class_name = entity_peek(entity, "classname");
    uint32_t unread = ~pair->flags_read;
    for (uint32_t flag = 1; flag; flag <<= 1) {
        if (!(unread & flag) || !entity_has_flag(entity, flag))
            continue;
        char value[sizeof "4294967295"];
        snprintf(value, sizeof value, "%u", flag);
        if (!quake_pair_is_harmless(class_name, pair->key, value))
            report_warning(checker->report, checker->path, pair->line,
                           "the spawnflag %s of %.64s is ignored", value, class_name);
    }
}

/* Quake treats a key that is 0 as missing, and editors write many such keys. */
static bool is_zero_or_empty(const char *value)
{
    return !value[strspn(value, "0.- \t")];
}

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys;
}

static void check_target(EntityChecker *checker, const char *class_name, const EntityPair *pair)
{
    bool is_target = is_among(pair->key, TARGET_KEYS) || is_among(pair->key, KILLTARGET_KEYS);
    if (is_target && *pair->value && shgeti(checker->names, pair->value) < 0)
        report_warning(checker->report, checker->path, pair->line,
                       "the %s \"%.64s\" of %.64s is no entity's targetname, so it does nothing",
                       pair->key, pair->value, class_name);
}

/* A pair that was read is checked on any entity. An unread one is reported only if the entity
 * `is_supported`. */
static void check_pair(EntityChecker *checker, const Entity *entity, const EntityPair *pair,
                       bool is_supported)
{
    const char *class_name = entity_peek(entity, "classname");
    if (pair->warning)
        report_warning(checker->report, checker->path, pair->line, "the key \"%.64s\" of %.64s %s",
                       pair->key, class_name, pair->warning);
    else if (pair->is_read)
        check_target(checker, class_name, pair);
    if (pair->counts_read)
        check_numbers(checker, pair);
    if (!is_supported)
        return;
    if (pair->is_read && strcmp(pair->key, "spawnflags") == 0)
        check_flags(checker, entity, pair);
    if (!pair->is_read && !is_zero_or_empty(pair->value) &&
        !quake_pair_is_harmless(class_name, pair->key, pair->value))
        report_warning(checker->report, checker->path, pair->line,
                       "the key \"%.64s\" of %.64s is ignored", pair->key, class_name);
}

/* What becomes of an entity whose class is not supported. */
static const char *fallback_of(const MapEntity *entity)
{
    if (quake_class_kind(entity_peek(&entity->keys, "classname")) == CLASS_VARIANT)
        return "it is taken for the class that its name begins with";
    if (entity_class_starts_with(&entity->keys, "light"))
        return "it is a plain lamp";
    return entity->brushes && quake_mover_appears(&entity->keys)
               ? "its brushes stand still until the use key removes them"
               : "it is left out";
}

/* Returns whether the entity is supported as it stands. */
static bool check_class(const EntityChecker *checker, const MapEntity *entity)
{
    const char *name = entity_peek(&entity->keys, "classname");
    QuakeClassKind kind = quake_class_kind(name);
    int line = entity->keys.line;
    if (!*name)
        report_warning(checker->report, checker->path, line, "an entity has no classname, so %s",
                       fallback_of(entity));
    else if (kind == CLASS_UNKNOWN || kind == CLASS_VARIANT)
        report_warning(checker->report, checker->path, line,
                       "the class %.64s is not supported, so %s", name, fallback_of(entity));
    else if (kind == CLASS_BRUSHES && !entity->brushes)
        report_warning(checker->report, checker->path, line,
                       "a %.64s has no brushes, so it is left out", name);
    else if (kind == CLASS_POINT && entity->brushes)
        report_warning(checker->report, checker->path, line, "a %.64s should have no brushes; %s",
                       name,
                       quake_mover_appears(&entity->keys) && !quake_is_model_entity(&entity->keys)
                           ? "they stand still"
                           : "they are left out");
    else
        return kind != CLASS_GAME;
    return false;
}

void quake_warn_of_entities(const MapEntity *map, const char *path, Report *report)
{
    EntityChecker checker = {path, report, NULL};
    FOR_EACH (entity, map)
        shput(checker.names, entity_peek(&entity->keys, "targetname"), true);
    FOR_EACH (entity, map) {
        bool is_supported = quake_entity_spawns(&entity->keys) && check_class(&checker, entity);
        FOR_EACH (pair, entity->keys.pairs)
            check_pair(&checker, &entity->keys, pair, is_supported);
    }
    shfree(checker.names);
}
