#include "input/feel.h"

#include <math.h>

const Feel default_feel = {.mouse_speed = 100, .stick_speed = 100, .dead_zone = 20};

void feel_move_mouse(const Feel *feel, int axis, double counts, int32_t remainder[2], Input *input)
{
    double speed = axis && feel->inverts_mouse ? -feel->mouse_speed : feel->mouse_speed;
    int32_t hundredths = remainder[axis] + (int32_t)fmax(-1e6, fmin(counts * speed, 1e6));
    *(axis ? &input->mouse_y : &input->mouse_x) += hundredths / 100;
    remainder[axis] = hundredths % 100;
}
