/* How much of a level the engine can handle at once. A level may have more, and the baker then
 * warns of it. */
#pragma once

enum {
    DYNAMIC_LAMP_LIMIT = 32, /* path lamps that shine at once, counting the hand lamp */
    OCCLUDER_LIMIT = 24,     /* brushes of movers that shade one dynamic lamp */
    FLARE_LIMIT = 16,        /* lens flares, counting the sun's */
    FLARE_REACH = 2048,      /* units, by the sum of the axes, at which a lamp's flare has faded */

    /* The characters in a title, a caption or a trigger's message, and the columns and lines of one
     * that fit on a 320x200 screen. */
    MESSAGE_LENGTH_LIMIT = 159,
    MESSAGE_COLUMNS = 53,
    MESSAGE_LINE_LIMIT = 6,

    /* The queue of delayed triggers has a slot for each trigger and for each action in the level,
     * and this many more. */
    SPARE_PENDING_TRIGGERS = 64,
};
