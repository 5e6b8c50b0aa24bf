/* A level while it is being baked. Each stage reads the scene and fills some of these tables,
 * which are those of a Level as stb_ds arrays. */
#pragma once

#include "data/import/scene.h"

/* A surface as the baker knows it. Sheet N describes surface N. */
typedef struct Sheet {
    Polygon polygon; /* the part of the rectangle that is used; brushes may hide some of it */
    Linear plane;
    Point corner;  /* of the rectangle, at its top left: light sample (0, 0) */
    Point step[2]; /* from one light sample to the next, across and down */
    int brush;     /* in the scene; -1 for the sky dome */
} Sheet;

#define DRAFT_FIELD(tag, Item, name, length) Item *name;

typedef struct Draft {
    LEVEL_TABLES(DRAFT_FIELD)
    Sheet *sheets;
} Draft;

/* Has its summary, its colours and the empty name, all zero. */
Draft draft_create(void);
void draft_free(Draft *draft);

/* Adds `name`, which may be NULL, and returns where it is in `names`. */
uint32_t draft_add_name(Draft *draft, const char *name);

/* The tables as they stand, until one of them grows. */
Level draft_level(const Draft *draft);
