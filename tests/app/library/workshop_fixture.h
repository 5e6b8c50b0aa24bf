/* A Check fixture that gives each test a new workshop, as `shop`. */
#pragma once

#include "tests/app/library/workshop.h"

static Workshop shop;

static void open_shop(void)
{
    shop = workshop_open("light=300", GATE_KEYS);
}

static void close_shop(void)
{
    workshop_close(&shop);
}
