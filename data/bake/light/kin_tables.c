#include "data/bake/light/kin_tables.h"

#include <string.h>

#include "data/bake/light/gates.h"
#include "data/base/assert.h"

const char *kin_tables_refusal(const Lamp *lamps, const KinList *lists, int count)
{
    enum { USE_MOVERS, USE_LAMPS, USE_SKY, USE_COUNT };
    static const char *const ADVICE[] = {
        [USE_MOVERS] = "most of it passes doors or panes, so use fewer of those",
        [USE_LAMPS] = "use fewer lamps, or shorten their reach",
        [USE_SKY] = "most of it is sun, sky or minimum light, so raise _light_spacing or the "
                    "scale of the textures"};
    int64_t sizes[USE_COUNT] = {0}, total = 0;
    for (const KinList *list = lists; list < lists + count; list++)
        FOR_EACH (kin, list->kins) {
            LampKind kind = lamps[kin->lamp].kind;
            int use = list->paths[kin - list->kins] != PATH_OPEN  ? USE_MOVERS
                      : kind == LAMP_POINT || kind == LAMP_BOUNCE ? USE_LAMPS
                                                                  : USE_SKY;
            sizes[use] += (int64_t)kin->columns * kin->rows;
            total += (int64_t)kin->columns * kin->rows;
        }
    int most = 0;
    for (int use = 1; use < USE_COUNT; use++)
        most = sizes[use] > sizes[most] ? use : most;
    return total < STRENGTH_LIMIT ? NULL : ADVICE[most];
}

typedef struct KinWriter {
    Draft *draft;
    const MovingOccluders *moving;
    struct {
        uint64_t key;
        uint16_t value;
    } * gates; /* an stb_ds map from gate_path_key() to Kin.gate */
} KinWriter;

static uint16_t gate_of(KinWriter *writer, GatePath path)
{
    if (path == PATH_OPEN)
        return 0;
    if (hmgeti(writer->gates, gate_path_key(path)) < 0) {
        Gate gate = {.mover = (uint16_t)writer->moving->all[gate_path_occluder(path) - 1].mover,
                     .next = gate_of(writer, path >> PATH_STEP_BITS)};
        gate_path_fill_gate(path, &gate);
        arrput(writer->draft->gates, gate);
        ASSERT(COUNT(writer->draft->gates) <= GATE_LIMIT);
        hmput(writer->gates, gate_path_key(path), (uint16_t)COUNT(writer->draft->gates));
    }
    return hmget(writer->gates, gate_path_key(path));
}

/* Appends a list's entries and strengths to the draft, and frees the list. */
static void write_list(KinWriter *writer, KinList *list)
{
    Draft *draft = writer->draft;
    FOR_EACH (kin, list->kins) {
        GatePath path = list->paths[kin - list->kins];
        if (path == PATH_BLOCKED)
            continue;
        int size = kin->columns * kin->rows;
        const uint8_t *strengths = &list->strengths[kin->first_strength];
        kin->first_strength = COUNT(draft->strengths);
        kin->gate = gate_of(writer, path);
        arrput(draft->kins, *kin);
        memcpy(arraddnptr(draft->strengths, size), strengths, size);
    }
    kin_list_free(list);
}

void kin_tables_write(Draft *draft, const MovingOccluders *moving, const SurfacePose *poses,
                      KinList *lists)
{
    KinWriter writer = {.draft = draft, .moving = moving};
    for (int i = 0, other = COUNT(draft->surfaces); i < COUNT(draft->surfaces); i++) {
        int first = COUNT(draft->kins);
        write_list(&writer, &lists[i]);
        for (; other < COUNT(poses) && poses[other].surface == i; other++)
            write_list(&writer, &lists[other]);
        draft->surfaces[i].first_kin = first;
        draft->surfaces[i].kin_count = COUNT(draft->kins) - first;
    }
    hmfree(writer.gates);
}
