/* A player who follows a list of places, with nothing but the keys and the mouse. */
#pragma once

#include "tests/support/playground.h"

typedef enum Gait {
    GAIT_WALK, /* walks there and waits to be at its height; presses use if held up */
    GAIT_JUMP, /* as GAIT_WALK, but at a run, with a jump at the outset */
    GAIT_PUSH, /* walks toward it for a second, as into a button or an exit */
    GAIT_RIDE, /* walks toward it until it is teleported or thrown, and lets go until it lands */
    GAIT_USE,  /* looks at it, and presses use */
    GAIT_COUNT
} Gait;

extern const char *const GAIT_NAMES[GAIT_COUNT];

/* Takes the eye to `place`. Returns false if that is not reached within `ticks`. */
bool route_go(Playground *playground, Gait gait, Point place, int ticks);

/* Follows a file with lines of `GAIT X Y Z`, `wait SECONDS` and `# remarks`. Fails the test, naming
 * the line, unless that leads to the exit to `next_level`. */
void route_follow(Playground *playground, const char *path, const char *next_level);
