/* Warnings about the linedefs, sectors and lumps that would change the picture or the walk, and
 * that the importer leaves out. */
#include <ctype.h>
#include <string.h>

#include "data/import/doom/importer.h"
#include "data/import/doom/specials.h"

typedef struct TypeRange {
    int first, last;
    const char *purpose; /* NULL if it concerns only monsters */
} TypeRange;

/* The first range that holds a type describes it. */
static const TypeRange LINE_TYPES[] = {
    {125, 126, NULL},
    {264, 269, NULL},
    {17, 17, "a light that starts to flash"},
    {48, 48, "a scrolling wall"},
    {85, 85, "Boom's scrolling wall"},
    {207, 210, "Boom's silent teleporter"},
    {213, 213, "Boom's floor light"},
    {214, 218, "Boom's scroller"},
    {223, 223, "Boom's friction"},
    {224, 226, "Boom's wind or current"},
    {242, 242, "Boom's deep water"},
    {243, 244, "Boom's line teleporter"},
    {245, 255, "Boom's scroller"},
    {260, 260, "Boom's translucency"},
    {261, 261, "Boom's ceiling light"},
    {262, 263, "Boom's line teleporter"},
    {78, 78, "one of Boom's actions"},
    {142, 259, "one of Boom's actions"},
    {271, 272, "MBF's sky transfer"},
    {1024, 1026, "MBF21's scrolling wall"},
    {0x2F80, 0x2FFF, "Boom's generalised crusher"},
    {0x3000, 0x33FF, "Boom's generalised stairs"},
    {0x3400, 0x37FF, "Boom's generalised lift"},
    {0x3800, 0x3FFF, "Boom's generalised door"},
    {0x4000, 0x5FFF, "Boom's generalised ceiling"},
    {0x6000, 0x7FFF, "Boom's generalised floor"},
    {0, UINT16_MAX, "not a known type"},
};

static void check_line(DoomWarnings *warnings, const DoomLinedef *line)
{
    /* Old editors set all the spare flags. The reserved flag shows that, and then the rest mean
     * nothing. */
    enum { FLAG_RESERVED = 0x800, FLAG_BLOCKS_PLAYERS = 0x2000 };
    if ((line->flags & (FLAG_RESERVED | FLAG_BLOCKS_PLAYERS | LINE_BLOCKS)) == FLAG_BLOCKS_PLAYERS)
        doom_warn(warnings, RECORD_LINEDEF, line->number,
                  "MBF21's flag that blocks players is ignored");
    unsigned activation;
    if (!line->special || special_find(line->special, &activation))
        return;
    const TypeRange *range = LINE_TYPES;
    while (line->special < range->first || line->special > range->last)
        range++;
    if (range->purpose)
        doom_warn(warnings, RECORD_LINEDEF, line->number, "line type %d (%s) does nothing",
                  line->special, range->purpose);
}

static bool is_among(int type, const uint8_t *types)
{
    while (*types && *types != type)
        types++;
    return *types;
}

/* The floor whose flat Doom copies to `sector` when `line` moves it, or else the sector's own
 * floor. */
static const DoomPlane *flat_model(const DoomMap *map, const DoomLinedef *line,
                                   const DoomSector *sector, int goal)
{
    static const uint8_t FROM_LINE[] = {14, 15, 20, 22, 47, 59, 66, 67, 68, 93, 95, 0};
    static const uint8_t FROM_GOAL[] = {37, 84, 0};
    if (is_among(line->special, FROM_LINE))
        return &map->sectors[line->sides[SIDE_FRONT].sector].planes[DOOM_FLOOR];
    if (is_among(line->special, FROM_GOAL))
        FOR_EACH (edge, sector->lines) {
            const DoomPlane *floor = &doom_map_neighbour(map, sector, *edge)->planes[DOOM_FLOOR];
            if (floor->height == goal)
                return floor;
        }
    return &sector->planes[DOOM_FLOOR];
}

static bool rises_again(const DoomMap *map, const LineSpecial *special, const DoomSector *sector,
                        int goal)
{
    if (special->goal != GOAL_NEXT_FLOOR)
        return special->goal == GOAL_OWN_FLOOR || special->goal == GOAL_TEXTURE_ABOVE;
    FOR_EACH (edge, sector->lines)
        if (doom_map_neighbour(map, sector, *edge)->planes[DOOM_FLOOR].height > goal)
            return true;
    return false;
}

void doom_warn_of_partial_effect(DoomImporter *importer, const DoomLinedef *line,
                                 const DoomSector *sector)
{
    unsigned activation;
    const LineSpecial *special = special_find(line->special, &activation);
    if (special->effect != EFFECT_MOVE || special->plane_kind != DOOM_FLOOR)
        return;
    int goal = special_goal(special, &importer->map, sector, &importer->textures);
    if (!doom_name_is(flat_model(&importer->map, line, sector, goal)->flat,
                      sector->planes[DOOM_FLOOR].flat.text))
        doom_warn(&importer->warnings, RECORD_LINEDEF, line->number,
                  "line type %d moves its floor, but does not change the flat", line->special);
    if (activation & ACTIVATION_REPEATS && rises_again(&importer->map, special, sector, goal))
        doom_warn(&importer->warnings, RECORD_LINEDEF, line->number,
                  "line type %d raises its floor once, and not at each use", line->special);
}

/* Describes an unsupported sector type. Returns NULL for a light effect, damage or a secret. */
static const char *sector_purpose(int type)
{
    switch (type) {
    case 10:
        return "a door that shuts after 30 seconds";
    case 11:
        return "an exit for a dying player";
    case 14:
        return "a door that opens after 5 minutes";
    default:
        return type == 6 || type == 15 || type > 17 ? "not a known type" : NULL;
    }
}

/* Whether a MAPINFO lump has an entry for `level`. Every dialect begins one with a line "map NAME"
 * or "[NAME]". */
static bool has_entry(const FileBytes *map_info, DoomName level)
{
    char *text = strndup((const char *)map_info->bytes, map_info->size), *rest = text;
    size_t length = strlen(level.text);
    bool is_found = false;
    for (const char *line; !is_found && (line = strsep(&rest, "\r\n"));) {
        line += strspn(line, " \t");
        if (*line != '[' && (strncasecmp(line, "map", 3) != 0 || !isblank((uint8_t)line[3])))
            continue;
        line += *line == '[' ? 1 : 3 + strspn(line + 3, " \t\"");
        is_found = strncasecmp(line, level.text, length) == 0 && !isalnum((uint8_t)line[length]);
    }
    free(text);
    return is_found;
}

/* Whether a DeHackEd patch changes a decoration. Those are numbered after the monsters, shots and
 * items. */
static bool patches_decorations(const FileBytes *patch)
{
    enum { FIRST_DECORATION = 82 };
    static const char HEADING[] = "\nThing ";
    char *text = strndup((const char *)patch->bytes, patch->size);
    const char *at = strstr(text, HEADING);
    while (at && strtol(at + strlen(HEADING), NULL, 10) < FIRST_DECORATION)
        at = strstr(at + 1, HEADING);
    bool is_found = at;
    free(text);
    return is_found;
}

/* What happens because a lump is not read, or NULL if that makes no difference to this level. */
static const char *lump_loss(const DoomLump *lump, DoomName level, bool is_in_iwad)
{
    static const char *const LOSSES[][2] = {
        {"ANIMATED", "only Doom's own textures are animated"},
        {"SWITCHES", "only textures named SW1 or SW2 are switches"},
        {"ANIMDEFS", "only Doom's own animations and switches work"},
        {"TEXTURES", "the textures that it defines are missing"},
        {"TX_START", "the textures that follow it are missing"},
        {"HI_START", "the sharper pictures that follow it are not used"},
        {"DECORATE", "the things that it defines are left out"},
        {"ZSCRIPT", "the things that it defines are left out"},
    };
    for (size_t i = 0; i < sizeof LOSSES / sizeof *LOSSES; i++)
        if (doom_name_is(lump->name, LOSSES[i][0]))
            return LOSSES[i][1];
    if (strstr(lump->name.text, "MAPINFO") && has_entry(&lump->data, level))
        return "the level has the usual title, sky and next level";
    if (doom_name_is(lump->name, "DEHACKED") && patches_decorations(&lump->data))
        return "decorations keep their usual sprites and sizes";
    if (doom_name_is(lump->name, "COLORMAP") && !is_in_iwad)
        return "colours darken evenly";
    return NULL;
}

/* Of several lumps with one name, only the last is looked at. */
static void check_lumps(DoomImporter *importer, const FileBytes *wad)
{
    for (int i = 0; i < doom_directory_count(wad); i++) {
        DoomLump lump = doom_directory_lump(wad, i);
        if (lump.data.size &&
            doom_wads_find(importer->textures.wads, NAMESPACE_GLOBAL, lump.name).bytes !=
                lump.data.bytes)
            continue;
        const char *loss = lump_loss(&lump, importer->map.name, doom_directory_is_iwad(wad));
        if (loss)
            doom_warn(&importer->warnings, RECORD_NONE, 0, "the lump %s is not read, so %s",
                      lump.name.text, loss);
    }
}

/* The sector that is not closed at this edge, or NO_SECTOR. Either the sector ends here with no
 * linedef, or its linedef faces a subsector that was voted solid. */
static int open_sector(const DoomBsp *bsp, const Subsector *subsector, const SubsectorEdge *edge)
{
    if (point_length(point_subtract(edge->ends[1], edge->ends[0])) < 1)
        return NO_SECTOR;
    if (subsector->sector == NO_SECTOR)
        return edge->line ? edge->line->sides[!edge->side].sector : NO_SECTOR;
    return edge->line || bsp->subsectors[edge->neighbour].sector == subsector->sector
               ? NO_SECTOR
               : subsector->sector;
}

static void check_enclosure(DoomImporter *importer)
{
    bool *is_reported = ZEROS_FOR(importer->map.sectors, bool);
    FOR_EACH (subsector, importer->bsp.subsectors)
        FOR_EACH (edge, subsector->edges) {
            int sector = open_sector(&importer->bsp, subsector, edge);
            if (sector == NO_SECTOR || is_reported[sector])
                continue;
            is_reported[sector] = true;
            doom_warn(&importer->warnings, RECORD_SECTOR, sector,
                      "a sector that its lines do not enclose is cut off, or left out");
        }
    free(is_reported);
}

static void check_self_references(DoomImporter *importer)
{
    bool *is_inside = ZEROS_FOR(importer->map.sectors, bool);
    FOR_EACH (line, importer->map.lines)
        if (line->sides[SIDE_FRONT].sector == line->sides[SIDE_BACK].sector)
            is_inside[line->sides[SIDE_FRONT].sector] = true;
    for (int i = 0; i < COUNT(importer->map.sectors); i++)
        if (is_inside[i] && !importer->is_built[i])
            doom_warn(&importer->warnings, RECORD_SECTOR, i,
                      "a self-referencing sector, such as an invisible bridge, is left out");
    free(is_inside);
}

void doom_warn_of_unsupported(DoomImporter *importer)
{
    check_enclosure(importer);
    check_self_references(importer);
    check_lumps(importer, &importer->textures.wads->iwad);
    check_lumps(importer, &importer->textures.wads->own);
    FOR_EACH (line, importer->map.lines)
        check_line(&importer->warnings, line);
    for (int i = 0; i < COUNT(importer->map.sectors); i++) {
        int type = importer->map.sectors[i].special % SECTOR_TYPE_COUNT;
        if (importer->is_built[i] && sector_purpose(type))
            doom_warn(&importer->warnings, RECORD_SECTOR, i, "sector type %d (%s) does nothing",
                      type, sector_purpose(type));
    }
}
