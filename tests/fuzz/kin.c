/* The input is a list of edits to a baked level, whose checksums are then made right. If the loader
 * accepts the result, it is walked, toured, and drawn in every mode. */
#include <stdlib.h>
#include <string.h>

#include "data/level/level_check.h"
#include "data/level/level_file.h"
#include "data/math/hash.h"
#include "render/renderer.h"
#include "tests/fuzz/fuzz.h"

typedef enum Change { SET_WORD, ADD_TO_WORD, SET_HALF, SET_BYTE, COPY_ITEM, CHANGE_COUNT } Change;

typedef struct Edit {
    uint8_t chunk; /* in the first edit, one above 127 also means the header and directory */
    uint8_t change;
    uint16_t item, byte;
    uint32_t value;
} __attribute__((packed)) Edit;

static void change_item(uint8_t *items, const KinChunk *chunk, Edit edit)
{
    uint8_t *item = items + (size_t)edit.item % chunk->count * chunk->item_size;
    Change change = edit.change % CHANGE_COUNT;
    if (change == COPY_ITEM) {
        memmove(item, items + (size_t)edit.value % chunk->count * chunk->item_size,
                chunk->item_size);
        return;
    }
    size_t width = change == SET_BYTE || chunk->item_size % 4 ? 1 : change == SET_HALF ? 2 : 4;
    uint8_t *field = item + edit.byte % chunk->item_size / width * width;
    uint32_t value = 0;
    if (change == ADD_TO_WORD)
        memcpy(&value, field, width);
    value +=
        change == ADD_TO_WORD ? (uint32_t)(int8_t)edit.value << (edit.value >> 8) % 25 : edit.value;
    memcpy(field, &value, width);
}

/* Undoes an edit that the loader would refuse, so that one run can try many. */
static void edit_table(uint8_t *file, const Level *level, Edit edit)
{
    const KinHeader *header = (const KinHeader *)file;
    const KinChunk *chunk = &header->chunks[edit.chunk % header->chunk_count];
    uint32_t count = chunk->count;
    uint8_t *items = (uint8_t *)kin_find(file, chunk->tag).items;
    if (count == 0)
        return;
    uint8_t *item = items + (size_t)edit.item % count * chunk->item_size;
    uint8_t *before = memcpy(malloc(chunk->item_size), item, chunk->item_size);
    change_item(items, chunk, edit);
    if (level_check(level))
        memcpy(item, before, chunk->item_size);
    free(before);
}

static void mend_checksums(uint8_t *file, size_t size)
{
    KinHeader *header = (KinHeader *)file;
    uint64_t start = kin_directory_size(header->chunk_count);
    if (start > size)
        return;
    for (uint64_t i = 0, offset = start; i < header->chunk_count; i++) {
        uint64_t length = kin_chunk_size(&header->chunks[i]);
        if (length > size - offset)
            break;
        header->chunks[i].checksum = hash_bytes(0, file + offset, length);
        offset += length;
    }
    header->checksum = hash_bytes(0, header->chunks, start - sizeof *header);
}

static void set_tables_apart(Level *level)
{
#define SET_APART(tag, Item, name, length)                                           \
    level->name = memcpy(ARENA_TAKE(fuzz_arena(), Item, level->length), level->name, \
                         level->length * sizeof(Item));
    LEVEL_TABLES(SET_APART)
}

/* Small frames are drawn by other code than large ones, which take too long to be the rule. */
static void play(const Level *level, size_t choice)
{
    static const char *const STEPS[] = {
        "show hud on; show readout on; hand-lamp on",
        "hold forward+run+use 0.2",
        "door all 40; glass all 30; fog 0.2",
        "hold jump+left 0.2; sun 17:00",
        "goto 200 40 20 120 -30; wait 0.1; lamp all 150 100 50 20",
        "goto 330 200 100 200 40; hold forward 0.1",
        "goto 20 128 46 180 0; hold use 0.05; readout",
        "tour on; wait 1.2",
    };
    enum { STEP_COUNT = sizeof STEPS / sizeof *STEPS };
    bool is_large = choice % 16 == 15;
    const kl_cpu cpu = KL_CPU_SCALAR + choice % 3;
    const kl_renderer_def def = {is_large ? 700 : 70, is_large ? 410 : 41,
                                 .cpu = kl_cpu_supports(cpu) ? cpu : KL_CPU_SCALAR};
    const kl_level handle = fuzz_level(level);
    Viewer *viewer = fuzz_viewer(&handle);
    kl_renderer *renderer = kl_renderer_create(viewer->world, &def, NULL);
    for (int i = 0; i < STEP_COUNT + VIEW_MODE_COUNT - 1; i++) {
        if (i < STEP_COUNT)
            fuzz_command(viewer, STEPS[i]);
        kl_view view = viewer_view(viewer, KL_ONE / 2);
        view.mode = i < STEP_COUNT ? KL_VIEW_LIT : (kl_view_mode)(i - STEP_COUNT + 1);
        viewer_draw_hud(viewer, renderer, NULL);
        kl_draw(renderer, &view, NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const KinFile *seed = fuzz_seed_file();
    uint8_t *file = memcpy(ARENA_TAKE(fuzz_arena(), uint8_t, seed->size), seed->bytes, seed->size);
    const Edit *edits = (const Edit *)bytes;
    Level level;
    level_open(&level, file, seed->size, NULL);
    for (size_t i = 0; i < size / sizeof(Edit); i++)
        edit_table(file, &level, edits[i]);
    KinChunk directory = {.item_size = sizeof(KinChunk),
                          .count = ((const KinHeader *)file)->chunk_count + 1};
    if (size >= sizeof(Edit) && edits[0].chunk > INT8_MAX) {
        ((KinHeader *)file)->version -= edits[0].chunk % KIN_VERSION;
        change_item(file, &directory, edits[0]);
    }
    mend_checksums(file, seed->size);
    void *upgrades = ARENA_TAKE(fuzz_arena(), uint8_t, level_upgrade_size(file, seed->size));
    if (!level_open(&level, file, seed->size, upgrades)) {
        set_tables_apart(&level);
        size_t choice = size % sizeof(Edit) ? bytes[size - 1] : 0;
        if (choice % 5 == 4)
            level.stop_count = 0; /* so that the tour roams */
        play(&level, choice);
    }
    fuzz_empty_arena();
    return 0;
}
