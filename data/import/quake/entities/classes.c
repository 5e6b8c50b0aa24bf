#include "data/import/quake/entities/classes.h"

#include <stdio.h>
#include <string.h>

/* The tables below hold lists of patterns, separated by spaces. A * at the end matches any
 * ending. */

/* The kind of each class. The first row that matches counts. */
static const struct {
    QuakeClassKind kind;
    const char *classes;
} KINDS[] = {
    {CLASS_UNKNOWN, "light_environment light_spot light_surface"},
    {CLASS_POINT, "light* path_corner misc_model misc_terrain misc_external_map info_tour "
                  "info_player_start info_player_start2 info_player_coop info_player_deathmatch "
                  "testplayerstart info_teleport_* info_null info_target target_position "
                  "misc_teleporter_dest"},
    {CLASS_BRUSHES, "func_detail func_detail_wall func_detail_fence func_detail_illusionary "
                    "func_illusionary func_illusionary_visblocker func_water func_wall func_glass "
                    "func_breakable func_door func_door_secret func_button func_plat func_train "
                    "func_ladder trigger_ladder trigger_teleport trigger_push"},
    {CLASS_EITHER, "worldspawn func_group info_notnull trigger_once trigger_multiple "
                   "trigger_secret trigger_relay trigger_counter trigger_hurt trigger_changelevel "
                   "target_changelevel trigger_onlyregistered"},
    {CLASS_GAME, "monster_* item_* weapon* ammo_* key_* holdable_* trap_* player_* game_* "
                 "info_player_* info_intermission info_node* info_monster_* info_landmark "
                 "ambient_* speaker play_sound* env_sound target_speaker trigger_cdaudio "
                 "misc_noisemaker misc_explobox* misc_fireball misc_teleporttrain event_lightning "
                 "func_episodegate func_bossgate trigger_monsterjump trigger_setskill "
                 "trigger_autosave target_autosave target_items target_secret target_location "
                 "point_combat air_bubbles"},
    {CLASS_VARIANT, "func_group* func_detail* func_illusionary* func_water* func_ladder* "
                    "trigger_once* trigger_multiple* trigger_secret* trigger_relay* "
                    "trigger_counter* trigger_teleport* trigger_push* trigger_hurt* "
                    "trigger_changelevel* trigger_ladder* target_changelevel*"},
};

/* Keys that may go unread with no warning. A pattern matches a key, whose leading underscore may be
 * left out, or else KEY=VALUE. */
static const struct {
    const char *classes, *keys;
} HARMLESS[] = {
    /* Editors and authors. */
    {"*", "classname targetname angle _tb_* _comment* _note* mapversion"},
    {"worldspawn", "_generator _credits _author"},

    /* Compilers. */
    {"*", "_dirtmode _chop _chop_order _nofill zhlt_detaillevel zhlt_chop* zhlt_clipnode*"},
    {"worldspawn", "_gamma=1 MaxRange _qbsp* _vis* _blocksize"},

    /* The game's rules. The spawnflags leave an entity out of other skills and kinds of game. */
    {"*", "sounds noise* snd* volume attenuation dmg damagetype health spawnflags=256 "
          "spawnflags=512 spawnflags=1024 spawnflags=2048 notrace notfree notteam"},
    {"*", "use think nextthink touch blocked th_*"}, /* these call the game's code */
    {"worldspawn", "worldtype maxplayers mapteams defaultteam defaultctf newunit"},
    {"func_breakable", "material explosion explodemagnitude spawnobject"},
    {"func_door_secret", "spawnflags=8"},
    {"trigger_teleport", "spawnflags=1 spawnflags=2"},
    {"trigger_changelevel target_changelevel", "spawnflags=1"},
    {"trigger_onlyregistered", "message"},
    {"trigger_hurt info_player_*", "spawnflags"},

    /* Keys that Quake ignores too. */
    {"trigger_* info_* path_corner", "angles"},
    {"trigger_*", "_minlight* _mincolor _phong* _shadow* _dirt _bounce _lightignore _mirrorinside"},
    {"trigger_once trigger_secret", "wait"},
    {"trigger_relay", "spawnflags=1"},

    /* Keys that matter only beside another key, or for a texture that the level may not have. */
    {"*", "delay renderamt rendercolor _external_map_angle"},
    {"worldspawn",
     "_wad _litwater _wateralpha _slimealpha _lavaalpha _telealpha _dist _bouncestyled"},
    {"light*", "wait mangle _falloff _softangle _samples"},
    {"path_corner", "target wait"},
    {"info_tour", "target wait speed mangle message command"},
    {"misc_model misc_terrain", "angles scale shading environment spin faces_eye parent solid "
                                "_shadow"},
};

static bool matches(const char *patterns, const char *text)
{
    while (*patterns) {
        size_t length = strcspn(patterns, " ");
        bool is_prefix = patterns[length - 1] == '*';
        if (strncmp(patterns, text, length - is_prefix) == 0 && (is_prefix || !text[length]))
            return true;
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}

QuakeClassKind quake_class_kind(const char *class_name)
{
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++)
        if (matches(KINDS[i].classes, class_name))
            return KINDS[i].kind;
    return CLASS_UNKNOWN;
}

bool quake_pair_is_harmless(const char *class_name, const char *key, const char *value)
{
    char underscored[64], both[64];
    snprintf(underscored, sizeof underscored, "_%s", key);
    snprintf(both, sizeof both, "%s=%s", key, value);
    for (size_t i = 0; i < sizeof HARMLESS / sizeof *HARMLESS; i++)
        if (matches(HARMLESS[i].classes, class_name) &&
            (matches(HARMLESS[i].keys, key) || matches(HARMLESS[i].keys, underscored) ||
             matches(HARMLESS[i].keys, both)))
            return true;
    return false;
}
