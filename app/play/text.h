/* Numbers and poses as text, in integer arithmetic so that every platform agrees. */
#pragma once

#include <stddef.h>

#include "data/math/vector.h"

/* Each reads all of the `length` characters, allowing white space around them. */
bool text_parse_number(const char *text, size_t length, Fixed16 *number);
bool text_parse_pose(const char *text, size_t length, Pose *pose); /* X Y Z YAW PITCH */
