/* The console's commands for light and air. */
#pragma once

#include "app/viewer/console/commands.h"

bool run_lamp(const Call *call);
bool run_glass(const Call *call);
bool run_sun(const Call *call);
bool run_day(const Call *call);
bool run_flicker(const Call *call);
bool run_hand_lamp(const Call *call);
bool run_fog(const Call *call);
bool run_horizon(const Call *call);
bool run_filter(const Call *call);
