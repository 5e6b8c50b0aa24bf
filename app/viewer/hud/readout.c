#include "app/viewer/hud/readout.h"

#include "app/library/convert.h"

enum { NUMBER_WIDTH = 5 };

static void write_label(Writer *writer, int32_t index, const char *name)
{
    text_write(writer, "#");
    text_write_whole(writer, (uint32_t)index + 1);
    text_write(writer, *name ? " " : "");
    text_write(writer, name);
}

static void write_share(Writer *writer, kl_world *world, const kl_lamp_share *share)
{
    kl_lamp_state lamp;
    kl_lamp_get(world, share->lamp, &lamp);
    text_write_padded(writer, share->now, NUMBER_WIDTH, ' ');
    if (lamp.kind == KL_LAMP_BOUNCE) {
        text_write(writer, "       bounced\n");
        return;
    }
    text_write_padded(writer, share->full, NUMBER_WIDTH, ' ');
    text_write(writer, "  ");
    write_label(writer, share->lamp, lamp.name);
    text_write(writer, lamp.kind == KL_LAMP_SUN       ? " (sun)\n"
                       : lamp.kind == KL_LAMP_SKY     ? " (sky)\n"
                       : lamp.kind == KL_LAMP_AMBIENT ? " (ambient)\n"
                                                      : "\n");
}

static void write_lamps(Writer *writer, kl_world *world, const kl_inspection *found, int32_t limit)
{
    text_write(writer, found->share_count ? "  now full  lamp\n" : "no lamp reaches it\n");
    for (int32_t i = 0; i < int_min(found->share_count, limit); i++)
        write_share(writer, world, &found->shares[i]);
    if (found->share_count > limit)
        text_write(writer, "and weaker ones\n");
}

static void write_place(Writer *writer, kl_world *world, const kl_hit *hit)
{
    const Vector point = vector_from_kl(hit->point);
    const Vector in_front = vector_add(point, vector_scale(vector_from_kl(hit->normal), 1, 16));
    const int32_t cell = kl_cell_at(world, vector_to_kl(in_front));
    text_write(writer, cell == KL_NONE ? "no cell" : "cell ");
    if (cell != KL_NONE)
        text_write_whole(writer, (uint32_t)cell);
    text_write(writer, "\nat");
    for (int i = 0; i < 3; i++) {
        text_write(writer, " ");
        text_write_padded(writer, vector_scale_nearest(point, 1, 16).axis[i], 0, ' ');
    }
    text_write(writer, "\n");
    kl_mover_state mover;
    if (hit->mover != KL_NONE && kl_mover_get(world, hit->mover, &mover) == KL_OK) {
        text_write(writer, "mover ");
        write_label(writer, hit->mover, mover.name);
        text_write(writer, "\n");
    }
}

void readout_write(Writer *writer, kl_world *world, const kl_view *view, int32_t lamp_limit)
{
    kl_inspection found;
    kl_inspect(world, view, &found);
    if (found.hit.kind != KL_HIT_LEVEL) {
        text_write(writer, found.hit.kind == KL_HIT_SKY ? "sky\n" : "no surface\n");
        return;
    }
    text_write(writer, "texture ");
    text_write(writer, found.hit.name);
    text_write(writer, "\n");
    write_place(writer, world, &found.hit);
    if (found.takes_light)
        write_lamps(writer, world, &found, lamp_limit);
    else
        text_write(writer, "it takes no light\n");
}
