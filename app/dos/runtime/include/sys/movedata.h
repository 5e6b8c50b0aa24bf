#pragma once

#include <stddef.h>

void dosmemget(unsigned long from, size_t size, void *to);
void dosmemput(const void *from, size_t size, unsigned long to);
