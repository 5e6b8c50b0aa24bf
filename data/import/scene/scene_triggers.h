/* The triggers of a scene. data/level/triggers.h says what their fields mean. */
#pragma once

#include "data/import/geometry/real.h"
#include "data/level/triggers.h"

typedef struct SceneTriggerAction {
    TriggerActionKind kind;
    int subject; /* the index of a mover or a trigger of the scene, by `kind` */
    char *text;  /* the name of lamps or of a level, a command or a message; may be NULL */
    double goal, back, speed, wait;
    Point vector;
    double yaw;
} SceneTriggerAction;

typedef struct SceneTrigger {
    unsigned conditions;
    int mover;      /* or NO_MOVER */
    Linear *volume; /* an stb_ds array of outward planes that enclose a convex volume; or NULL */
    Point facing;
    int count;
    double delay, rest;
    SceneTriggerAction *actions;
    bool starts_disarmed;
} SceneTrigger;

/* A trigger's volume for a box. */
Linear *volume_of_bounds(Bounds bounds);

/* A trigger's volume for a vertical rectangle, 1 unit thick, with these opposite corners. They must
 * differ in X or Y. */
Linear *volume_of_line(Point from, Point to);

void scene_trigger_free(SceneTrigger *trigger);
