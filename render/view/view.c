#include "render/view/view.h"

#include "data/level/cells.h"
#include "render/view/palette.h"

View view_confine(const View *given)
{
    View view = *given;
    view.pose.position = view_confine_position(view.pose.position);
    view.mode = (uint32_t)view.mode < VIEW_MODE_COUNT ? view.mode : VIEW_LIT;
    view.brightness = int_clamp(view.brightness, -BRIGHTNESS_LIMIT, BRIGHTNESS_LIMIT);
    view.dynamic_lamp_count =
        view.dynamic_lamps ? int_clamp(view.dynamic_lamp_count, 0, DYNAMIC_LAMP_LIMIT) : 0;
    view.flare_count = view.flares ? int_clamp(view.flare_count, 0, FLARE_LIMIT) : 0;
    view.air.fog = int_max(view.air.fog, 0);
    return view;
}

Vector view_confine_position(Vector position)
{
    for (int i = 0; i < 3; i++)
        position.axis[i] =
            int_clamp(position.axis[i], FIXED16(-LEVEL_EXTENT), FIXED16(LEVEL_EXTENT));
    return position;
}
