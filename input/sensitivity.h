/* The sensitivity of mice and sticks. */
#pragma once

#include "input/input.h"

/* The speeds and the dead zone are percentages. */
typedef struct Sensitivity {
    bool inverts_mouse;
    int32_t mouse_speed, stick_speed;
    int32_t dead_zone; /* of a stick's travel; under 100 */
    /* The quarter turns clockwise by which the picture is turned on the screen, for a touchscreen
     * that is mounted on its side or upside down. */
    int32_t screen_turns;
} Sensitivity;

extern const Sensitivity default_sensitivity;

/* Adds a mouse's motion to the right (axis 0) or toward the user (1). `remainder` keeps the
 * hundredths of a count that are left over on each axis. */
void sensitivity_move_mouse(const Sensitivity *sensitivity, int axis, double counts,
                            int32_t remainder[2], Input *input);
