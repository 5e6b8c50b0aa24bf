#pragma once

#include "app/memory.h"
