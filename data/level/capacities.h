/* How much of a level the player can handle at once. A level may have more, and the baker then
 * warns of it. */
#pragma once

enum {
    DYNAMIC_LAMP_LIMIT = 32, /* travelling lamps that shine, counting the hand lamp */
    OCCLUDER_LIMIT = 24,     /* brushes of movers that shade one travelling lamp */
    FLARE_LIMIT = 16,        /* flares, counting the sun's */
    FLARE_REACH = 2048,      /* units, by the sum of the axes, at which a lamp's flare has faded */

    /* Of a title, a caption or a trigger's message, and how much of one fits on a 320x200 screen.
     */
    MESSAGE_LENGTH_LIMIT = 159,
    MESSAGE_COLUMNS = 53,
    MESSAGE_LINE_LIMIT = 6,

    /* Every trigger can be waiting out its delay. Besides that, all of them together can be waiting
     * this many times, and once for each action in the level. */
    SPARE_PENDING_TRIGGERS = 64,
};
