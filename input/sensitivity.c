#include "input/sensitivity.h"

#include <math.h>

const Sensitivity default_sensitivity = {.mouse_speed = 100, .stick_speed = 100, .dead_zone = 20};

void sensitivity_move_mouse(const Sensitivity *sensitivity, int axis, double counts,
                            int32_t remainder[2], Input *input)
{
    double speed =
        axis && sensitivity->inverts_mouse ? -sensitivity->mouse_speed : sensitivity->mouse_speed;
    int32_t hundredths = remainder[axis] + (int32_t)fmax(-1e6, fmin(counts * speed, 1e6));
    *(axis ? &input->mouse_y : &input->mouse_x) += hundredths / 100;
    remainder[axis] = hundredths % 100;
}
