#include "render/effects/atmosphere.h"

#include "render/effects/fade.h"

void atmosphere_begin(Atmosphere *atmosphere, const Colours *colours, const View *view,
                      const Camera *camera)
{
    const Air *air = &view->air;
    fog_set(&atmosphere->fog, air);
    rain_begin(&atmosphere->rain, view, camera->screen);
    flares_begin(&atmosphere->flares, view, camera);
    if (fog_is_on(&atmosphere->fog) || air->mist > 0)
        fade_set_colour(&atmosphere->to_fog, colours, air->colour);
    if (air->rain > 0 || atmosphere->flares.count)
        fade_set_colour(&atmosphere->to_white, colours, (Rgb){255, 255, 255});
    if (air->edge_fade > 0)
        fade_set_colour(&atmosphere->to_black, colours, (Rgb){0, 0, 0});
}

void atmosphere_filter(const Atmosphere *atmosphere, const View *view, const FilterGrid *grid,
                       const Band *band)
{
    Rect screen = atmosphere->flares.screen;
    if (view->air.mist > 0)
        filter_mist(band, grid, &atmosphere->to_fog, view, screen);
    rain_draw(&atmosphere->rain, &atmosphere->to_white, band);
    flares_draw(&atmosphere->flares, &atmosphere->to_white, band);
    if (view->air.edge_fade > 0)
        filter_edges(band, grid, &atmosphere->to_black, view, screen);
}
