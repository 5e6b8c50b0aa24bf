/* What the libFuzzer targets share. Each file that is opened and each part of an arena is an
 * allocation of its own here, so that a step past its end is seen. */
#pragma once

#include "app/library/handles.h"
#include "app/viewer/state.h"
#include "data/bake/kin_writer.h"

/* NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* The path of `name` in the folder that tests/fuzz/run fills with seeds.py, until the next call. */
const char *fuzz_path(const char *name);
void fuzz_write(const char *name, const uint8_t *bytes, size_t size);

/* Imports a source from that folder. If `shaped`, it also bakes all but its light and colours. */
void fuzz_import(const char *name, bool shaped);

/* A map with one of everything, baked once. */
const KinFile *fuzz_seed_file(void);
const kl_level *fuzz_seed_level(void);

/* A handle that borrows the tables of `level`. What is made from it lives in fuzz_arena(). */
kl_level fuzz_level(const Level *level);

/* Never full. Emptying it frees all that was taken. */
Arena *fuzz_arena(void);
void fuzz_empty_arena(void);

/* An hour's wait is no fault, so a viewer is ended once commands have run this many ticks. */
enum { FUZZ_TICK_BUDGET = 200 };
Viewer *fuzz_viewer(const kl_level *level);

/* Runs console commands, which may be wrong. */
void fuzz_command(Viewer *viewer, const char *commands);
