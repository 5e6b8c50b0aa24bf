/* The triggers of a scene. data/level/triggers.h says what their fields mean. */
#pragma once

#include "data/import/geometry/real.h"
#include "data/level/triggers.h"

typedef struct SceneTriggerAction {
    TriggerActionKind kind;
    int subject; /* a mover or a trigger of the scene */
    char *text;  /* or else the name of lamps or of a level, or a message; may be NULL */
    double goal, back, speed, wait;
    Point vector;
    double yaw;
} SceneTriggerAction;

typedef struct SceneTrigger {
    unsigned conditions;
    int mover;      /* or NO_MOVER */
    Linear *volume; /* planes that face outward and enclose something; or NULL */
    Point facing;
    int count;
    double delay, rest;
    SceneTriggerAction *actions;
    bool starts_disarmed;
} SceneTrigger;

/* Each of these makes a trigger's volume. */
Linear *volume_of_bounds(Bounds bounds);

/* An upright sheet, 1 unit thick, with these opposite corners. They differ in X or Y. */
Linear *volume_of_line(Point from, Point to);

void scene_trigger_free(SceneTrigger *trigger);
