#include "input/actions.h"

const char *action_name(Action action)
{
    static const char names[ACTION_COUNT][16] = {
        [ACTION_FORWARD] = "forward",
        [ACTION_BACK] = "back",
        [ACTION_LEFT] = "left",
        [ACTION_RIGHT] = "right",
        [ACTION_TURN_LEFT] = "turn-left",
        [ACTION_TURN_RIGHT] = "turn-right",
        [ACTION_LOOK_UP] = "look-up",
        [ACTION_LOOK_DOWN] = "look-down",
        [ACTION_JUMP] = "jump",
        [ACTION_SINK] = "sink",
        [ACTION_RUN] = "run",
        [ACTION_USE] = "use",
        [ACTION_FLY] = "fly",
        [ACTION_HAND_LAMP] = "hand-lamp",
        [ACTION_SWITCH] = "switch",
        [ACTION_EARLIER] = "earlier",
        [ACTION_LATER] = "later",
        [ACTION_CONSOLE] = "console",
        [ACTION_HELP] = "help",
        [ACTION_LEVELS] = "levels",
        [ACTION_STATS] = "stats",
        [ACTION_READOUT] = "readout",
        [ACTION_PAUSE] = "pause",
        [ACTION_PICTURE] = "picture",
        [ACTION_DARKER] = "darker",
        [ACTION_BRIGHTER] = "brighter",
        [ACTION_ESCAPE] = "escape",
    };
    return names[action];
}
