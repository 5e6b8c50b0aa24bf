/* A first-person walk through a baked level, on a console, a desktop, a terminal or DOS.
 * W, A, S, D, the arrows and the mouse move, Space jumps, E opens, and Esc leaves.
 *
 *     cc walk.c -o walk $(pkg-config --cflags --libs kinlamp) && ./walk LEVEL.kin
 */
#include <kinlamp.h>
#include <stdio.h>

static void walk(kl_screen *screen, kl_world *world)
{
    kl_body player = kl_body_create(world, NULL);
    const char *message = "";
    uint32_t message_ends = 0;
    while (kl_screen_wait(screen)) {
        for (kl_input input; kl_screen_next_tick(screen, &input);) {
            if (input.pressed & KL_ACTION_ESCAPE)
                return;
            kl_move move = kl_move_from_input(&input);
            kl_body_move(world, player, &move);
            kl_world_step(world);
            for (kl_event event; kl_world_next_event(world, &event);) {
                if (event.kind == KL_EVENT_MESSAGE) {
                    message = event.text;
                    message_ends = kl_world_ticks(world) + 5 * KL_TICKS_A_SECOND;
                }
            }
        }
        const char *shown = kl_world_ticks(world) < message_ends ? message : "";
        if (!kl_screen_caption(screen, shown)) /* only a terminal has letters of its own */
            kl_overlay_text(kl_screen_renderer(screen, world), 8, 8, 2, KL_WHITE, shown);
        kl_fixed blend = kl_screen_blend(screen);
        kl_view view = kl_world_view(world, kl_body_eye(world, player, blend), blend);
        kl_screen_draw(screen, world, &view);
    }
}

int main(int argc, char **argv)
{
    kl_error error = {KL_ERROR_ARGUMENT, "name one level, as in: walk LEVEL.kin"};
    kl_level *level = argc == 2 ? kl_level_load(argv[1], &error) : NULL;
    kl_world *world = level ? kl_world_create(level, NULL, &error) : NULL;
    kl_screen *screen = world ? kl_screen_open(NULL, &error) : NULL;
    if (screen) {
        walk(screen, world);
        error = kl_screen_error(screen);
    }
    kl_screen_close(screen);
    kl_world_destroy(world);
    kl_level_destroy(level);
    if (error.status != KL_OK)
        fprintf(stderr, "walk: %s\n", error.message);
    return error.status != KL_OK;
}
