/* Lays a level out as a .kin file. */
#pragma once

#include "data/level/level.h"

typedef struct KinFile {
    uint8_t *bytes; /* for the caller to free; NULL if memory ran out */
    size_t size;
} KinFile;

/* `inputs`, unless NULL, becomes the chunk KIN_INPUTS_TAG. */
KinFile kin_write(const Level *level, const void *inputs, uint32_t inputs_size);
