#pragma once

#include "app/message.h"
