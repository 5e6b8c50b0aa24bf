#include "app/viewer/shortcuts.h"

#include "app/viewer/state.h"

/* Returns KL_NONE if the level has no point lamp. */
static int32_t find_nearest_lamp(const Viewer *viewer)
{
    const Vector eye = vector_from_kl(viewer_eye(viewer, 0).position);
    int32_t nearest = KL_NONE, least = INT32_MAX;
    kl_lamp_state lamp;
    for (int32_t i = 0; kl_lamp_get(viewer->world, i, &lamp) == KL_OK; i++) {
        if (lamp.kind != KL_LAMP_POINT)
            continue;
        /* The distance is in steps of two units, so that its square fits in 32 bits. */
        Vector way = vector_scale(vector_subtract(vector_from_kl(lamp.position), eye), 1, 16 + 1);
        if (vector_dot(way, way) < least) {
            least = (int32_t)vector_dot(way, way);
            nearest = i;
        }
    }
    return nearest;
}

static void switch_nearest_lamp(Viewer *viewer)
{
    const int32_t nearest = find_nearest_lamp(viewer);
    kl_lamp_state lamp;
    if (kl_lamp_get(viewer->world, nearest, &lamp) != KL_OK)
        return;
    bool was_on = lamp.brightness > 0;
    kl_lamp_set(viewer->world, nearest, was_on ? 0 : KL_ONE);
    char text[HUD_TEXT_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, "lamp #");
    text_write_whole(&writer, nearest + 1);
    text_write(&writer, was_on ? " off" : " on");
    viewer_notice(viewer, text);
}

static void step_brightness(Viewer *viewer, int32_t step)
{
    viewer_set_brightness(viewer, viewer->shown.brightness + step);
    char text[HUD_TEXT_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, "brightness ");
    text_write_number(&writer, FIXED16(viewer->shown.brightness));
    viewer_notice(viewer, text);
}

static void push_sun(Viewer *viewer, int32_t way)
{
    enum { HOURS_A_SECOND = 2 };
    kl_sun_set(viewer->world,
               kl_sun_time(viewer->world) + way * (HOURS_A_SECOND * KL_HOUR / KL_TICKS_A_SECOND));
    int32_t minutes = fixed_multiply(kl_sun_time(viewer->world), 60, 24);
    char text[HUD_TEXT_SIZE];
    Writer writer = text_writer(text, sizeof text);
    text_write(&writer, "sun ");
    text_write_padded(&writer, minutes / 60, 2, '0');
    text_write(&writer, ":");
    text_write_padded(&writer, minutes % 60, 2, '0');
    viewer_notice(viewer, text);
}

/* The stats change only four times a second, so that they can be read. */
static void write_stats(Viewer *viewer)
{
    if (viewer->shown.shows[SHOW_STATS] && viewer->shown.hud.stats[0] &&
        (kl_world_ticks(viewer->world) % (KL_TICKS_A_SECOND / 4) || viewer->shown.is_paused))
        return;
    Writer writer = text_writer(viewer->shown.hud.stats, sizeof viewer->shown.hud.stats);
    if (!viewer->shown.shows[SHOW_STATS])
        return;
    uint32_t hundredths = viewer->shown.frame_microseconds / 10;
    text_write_whole(&writer, hundredths / 100);
    text_write(&writer, ".");
    text_write_padded(&writer, (int32_t)(hundredths % 100), 2, '0');
    text_write(&writer, " ms  at ");
    Pose pose = pose_from_kl(viewer_eye(viewer, KL_ONE));
    text_write_pose(&writer,
                    (Pose){vector_scale(vector_scale_nearest(pose.position, 1, 16), FIXED16_ONE, 0),
                           pose.yaw & -FIXED16_ONE, pose.pitch & -FIXED16_ONE});
}

void shortcuts_obey(Viewer *viewer, const kl_input *input)
{
    if (input->pressed & KL_ACTION_ESCAPE)
        viewer->is_over = true;
    if (input->pressed & KL_ACTION_PAUSE)
        viewer->shown.is_paused = !viewer->shown.is_paused;
    if (input->pressed & KL_ACTION_DARKER)
        step_brightness(viewer, -1);
    if (input->pressed & KL_ACTION_BRIGHTER)
        step_brightness(viewer, 1);
    if (input->pressed & KL_ACTION_HAND_LAMP)
        viewer->shown.has_hand_lamp = !viewer->shown.has_hand_lamp;
    if (input->pressed & KL_ACTION_SWITCH)
        switch_nearest_lamp(viewer);
    if (input->held & (KL_ACTION_EARLIER | KL_ACTION_LATER))
        push_sun(viewer, input->held & KL_ACTION_LATER ? 1 : -1);
    if (input->pressed & KL_ACTION_STATS)
        viewer->shown.shows[SHOW_STATS] = !viewer->shown.shows[SHOW_STATS];
    if (input->pressed & KL_ACTION_READOUT)
        viewer->shown.shows[SHOW_READOUT] = !viewer->shown.shows[SHOW_READOUT];
    write_stats(viewer);
}
