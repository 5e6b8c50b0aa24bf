/* kl_screen, in a pseudo-terminal that this suite plays the part of. */
#include <libevdev/libevdev.h>
#include <pthread.h>
#include <pty.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/app/library/workshop.h"

enum { COLUMNS = 40, ROWS = 12 };

static int keyboard; /* the terminal's own end */
static atomic_bool has_shown_caption;

static void type(const char *keys)
{
    ck_assert_int_eq(write(keyboard, keys, strlen(keys)), (ssize_t)strlen(keys));
}

/* Answers the two questions that the screen waits for. It blocks no signal, like a thread that a
 * program has started before it opens a screen. */
static void *play_terminal(void *unused)
{
    for (char last[] = "1234"; read(keyboard, last + 3, 1) == 1; memmove(last, last + 1, 3)) {
        const char *answer = strcmp(last, "\33[5n") == 0      ? "\33[0n"
                             : strcmp(last + 1, "\33[c") == 0 ? "\33[?1c"
                                                              : "";
        if (strcmp(last, "Ahoy") == 0)
            has_shown_caption = true;
        if (*answer && write(keyboard, answer, strlen(answer)) < 0)
            break;
    }
    return unused;
}

/* Each test has a process of its own, so nothing is put back. */
static void attach_terminal(void)
{
    int line;
    pthread_t thread;
    ck_assert_int_eq(openpty(&keyboard, &line, NULL, NULL, &(struct winsize){ROWS, COLUMNS, 0, 0}),
                     0);
    dup2(line, STDIN_FILENO);
    dup2(line, STDOUT_FILENO);
    setenv("TERM", "xterm", true);
    ck_assert_int_eq(pthread_create(&thread, NULL, play_terminal, NULL), 0);
    pthread_detach(thread);
}

static bool is_terminal_taken(void)
{
    struct termios modes;
    ck_assert_int_eq(tcgetattr(STDIN_FILENO, &modes), 0);
    return !(modes.c_lflag & ECHO);
}

static kl_screen *open_screen(kl_screen_def def)
{
    kl_error error;
    def.kind = KL_SCREEN_TERMINAL;
    kl_screen *screen = kl_screen_open(&def, &error);
    ck_assert_msg(screen, "%s", error.message);
    ck_assert(is_terminal_taken());
    return screen;
}

static kl_view start_view(kl_world *world)
{
    return kl_world_view(world, (kl_pose){.position = at(-200, 0, 46)}, KL_ONE);
}

static kl_status draw_next_frame(kl_screen *screen, kl_world *world)
{
    do
        ck_assert(kl_screen_wait(screen));
    while (!kl_screen_describe(screen).wants_frame);
    const kl_view view = start_view(world);
    return kl_screen_draw(screen, world, &view);
}

/* The screen must show what a renderer of the program's own would draw. */
static void assert_shows(kl_screen *screen, kl_world *world)
{
    assert_ok(draw_next_frame(screen, world));
    kl_renderer *own =
        kl_renderer_create(world, &(kl_renderer_def){.width = COLUMNS, .height = 2 * ROWS}, NULL);
    const kl_view view = start_view(world);
    assert_ok(kl_draw(own, &view, NULL));
    const kl_frame shown = kl_screen_capture(screen), expected = kl_renderer_frame(own);
    ck_assert(shown.width == COLUMNS && shown.height == 2 * ROWS);
    for (ptrdiff_t y = 0; y < shown.height; y++)
        ck_assert_mem_eq(shown.pixels + y * shown.pitch, expected.pixels + y * expected.pitch,
                         COLUMNS);
    kl_renderer_destroy(own);
}

START_TEST(a_world_or_the_renderer_may_go_while_the_screen_is_open)
{
    Workshop bright = workshop_open("light=600", GATE_KEYS);
    Workshop dim = workshop_open("light=100;_color=1 0 0", GATE_KEYS);
    attach_terminal();
    kl_screen *screen = open_screen((kl_screen_def){0});
    ck_assert_ptr_null(kl_screen_capture(screen).pixels);
    assert_shows(screen, bright.world);
    assert_shows(screen, dim.world);
    workshop_close(&bright);
    ck_assert_ptr_nonnull(kl_screen_capture(screen).pixels);
    for (int i = 0; i < 3; i++) { /* the heap is likely to give each the address of the last */
        kl_world_destroy(dim.world);
        ck_assert_ptr_null(kl_screen_capture(screen).pixels);
        dim.world = kl_world_create(dim.level, NULL, NULL);
        assert_ok(kl_lamp_set(dim.world, kl_lamp_find(dim.world, KL_NONE, "west"), i * KL_ONE));
        assert_shows(screen, dim.world);
    }
    kl_renderer_destroy(kl_screen_renderer(screen, dim.world));
    ck_assert_ptr_null(kl_screen_capture(screen).pixels);
    assert_shows(screen, dim.world);
    kl_screen_close(screen);
    ck_assert(!is_terminal_taken());
    workshop_close(&dim);
}
END_TEST

START_TEST(the_same_frame_is_not_drawn_again_but_a_new_caption_or_overlay_is)
{
    Workshop shop = workshop_open("", GATE_KEYS);
    attach_terminal();
    kl_screen *screen = open_screen((kl_screen_def){0});
    for (int change = 0; change < 3; change++) {
        if (change == 1)
            ck_assert(kl_screen_caption(screen, "Ahoy"));
        if (change == 2)
            assert_ok(kl_overlay_box(kl_screen_renderer(screen, shop.world), 0, 9, 4, 4, KL_WHITE));
        assert_ok(draw_next_frame(screen, shop.world));
        ck_assert_uint_gt(kl_screen_describe(screen).frame_time, 0);
        assert_ok(draw_next_frame(screen, shop.world));
        ck_assert_int_eq(kl_screen_describe(screen).frame_time > 0, change == 2); /* the box goes */
        ck_assert_int_eq(has_shown_caption, change > 0);
    }
    workshop_close(&shop);
    kl_screen_close(screen);
}
END_TEST

START_TEST(bound_keys_give_their_actions_and_texts_in_order)
{
    const kl_binding bindings[] = {{kl_key_find("x"), KL_ACTION_FLY, NULL},
                                   {kl_key_find("w"), 0, "hello"},
                                   {kl_key_find("x"), KL_ACTION_USE, NULL}};
    attach_terminal();
    kl_screen *screen = open_screen((kl_screen_def){.bindings = bindings, .binding_count = 3});
    type("xwp");
    char seen[8] = "";
    for (size_t count = 0; count < 3;) {
        ck_assert(kl_screen_wait(screen));
        for (kl_input input; count < 3;) {
            const char *text = kl_screen_key_text(screen);
            if (text)
                seen[count++] = *text;
            if (!kl_screen_next_tick(screen, &input))
                break;
            if (input.pressed)
                seen[count++] = input.pressed == KL_ACTION_USE     ? 'u'
                                : input.pressed == KL_ACTION_PAUSE ? 'p'
                                                                   : '?';
        }
    }
    ck_assert_str_eq(seen, "uhp");
    kl_screen_close(screen);
}
END_TEST

START_TEST(keys_have_the_kernels_names)
{
    for (int code = 1; code < 128; code++) {
        const char *name = libevdev_event_code_get_name(EV_KEY, code);
        if (name)
            ck_assert_int_eq(kl_key_find(name + strlen("KEY_")), code);
    }
    ck_assert_int_eq(kl_key_find("Escape"), KEY_ESC);
    ck_assert_int_eq(kl_key_find("Left_Shift"), KEY_LEFTSHIFT);
    ck_assert_int_eq(kl_key_find("mouse-left"), 128);
    ck_assert_int_eq(kl_key_find("pad right"), KL_KEY_LIMIT - 1);
    const char *const unknown[] = {NULL, "", "-", "ww", "f13", "es", "padrights", "\xFF"};
    for (size_t i = 0; i < sizeof unknown / sizeof *unknown; i++)
        ck_assert_int_eq(kl_key_find(unknown[i]), KL_NONE);
}
END_TEST

START_TEST(a_wrong_def_is_refused_and_the_terminal_left_alone)
{
    const kl_binding no_key = {KL_NONE, 0, NULL}, past_the_keys = {KL_KEY_LIMIT, 0, NULL};
    const kl_binding no_action = {1, 1U << KL_ACTION_COUNT, NULL};
    const kl_screen_def wrong[] = {{.kind = KL_SCREEN_VGA + 1},
                                   {.renderer.width = 100},
                                   {.renderer = {.width = 9000, .height = 100}},
                                   {.renderer.overlay_size = SIZE_MAX},
                                   {.threads = -1},
                                   {.threads = KL_THREAD_LIMIT + 1},
                                   {.binding_count = 1},
                                   {.bindings = &no_key, .binding_count = -1},
                                   {.bindings = &no_key, .binding_count = 1},
                                   {.bindings = &past_the_keys, .binding_count = 1},
                                   {.bindings = &no_action, .binding_count = 1},
                                   {.mouse_speed = -1},
                                   {.stick_speed = 2001},
                                   {.dead_zone = 100},
                                   {.dead_zone = -2},
                                   {.mode_width = 640},
                                   {.mode_rate = -60}};
    attach_terminal();
    kl_error error;
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        error = (kl_error){0};
        ck_assert_msg(kl_screen_check(&wrong[i], NULL) == KL_ERROR_ARGUMENT, "case %zu", i);
        ck_assert_ptr_null(kl_screen_open(&wrong[i], &error));
        ck_assert(error.status == KL_ERROR_ARGUMENT && *error.message && !is_terminal_taken());
    }
    ck_assert_ptr_null(kl_screen_open(&(kl_screen_def){.kind = KL_SCREEN_VGA}, &error));
    ck_assert_int_eq(error.status, KL_ERROR_SYSTEM);
}
END_TEST

START_TEST(there_is_one_screen_and_no_call_minds_null)
{
    Workshop shop = workshop_open("", GATE_KEYS);
    const kl_view view = start_view(shop.world);
    attach_terminal();
    kl_screen *screen = open_screen((kl_screen_def){0});
    kl_error error;
    ck_assert_ptr_null(kl_screen_open(&(kl_screen_def){.kind = KL_SCREEN_TERMINAL}, &error));
    ck_assert(error.status == KL_ERROR_ARGUMENT && is_terminal_taken());
    ck_assert(!kl_screen_next_tick(screen, NULL) && !kl_screen_renderer(screen, NULL));
    ck_assert_int_eq(kl_screen_draw(screen, NULL, &view), KL_ERROR_ARGUMENT);
    ck_assert_int_eq(kl_screen_draw(screen, shop.world, NULL), KL_ERROR_ARGUMENT);
    ck_assert(kl_screen_caption(screen, NULL));
    assert_ok(kl_screen_draw(screen, shop.world, &view)); /* with no wait before it */
    assert_shows(screen, shop.world);
    kl_screen_close(screen);

    kl_input input;
    ck_assert(!kl_screen_wait(NULL) && !kl_screen_next_tick(NULL, &input));
    ck_assert(!kl_screen_key_text(NULL) && !kl_screen_renderer(NULL, shop.world));
    ck_assert(!kl_screen_caption(NULL, "") && !kl_screen_capture(NULL).pixels);
    ck_assert(!kl_screen_describe(NULL).width && kl_screen_blend(NULL) == KL_ONE);
    ck_assert_int_eq(kl_screen_draw(NULL, shop.world, &view), KL_ERROR_ARGUMENT);
    ck_assert_int_eq(kl_screen_error(NULL).status, KL_ERROR_ARGUMENT);
    kl_screen_set_typing(NULL, true);
    kl_screen_close(NULL);

    screen = open_screen((kl_screen_def){0});
    assert_shows(screen, shop.world);
    kl_screen_close(screen);
    workshop_close(&shop);
}
END_TEST

static void *allocate_unless_told(void *is_out, size_t size)
{
    return *(bool *)is_out ? NULL : calloc(1, size);
}

START_TEST(with_no_memory_for_a_renderer_it_fails_and_gives_the_terminal_back)
{
    Workshop shop = workshop_open("", GATE_KEYS);
    bool is_out = false;
    const kl_allocator allocator = {allocate_unless_told, heap_allocator.release, &is_out};
    kl_level *level = kl_level_open(shop.baked.file.bytes, shop.baked.file.size, &allocator, NULL);
    kl_world *world = kl_world_create(level, NULL, NULL);
    attach_terminal();
    kl_screen *screen = open_screen((kl_screen_def){0});
    is_out = true;
    ck_assert_int_eq(draw_next_frame(screen, world), KL_ERROR_MEMORY);
    ck_assert(!is_terminal_taken() && !kl_screen_wait(screen));
    ck_assert_int_eq(kl_screen_error(screen).status, KL_ERROR_MEMORY);
    ck_assert_ptr_nonnull(strstr(kl_world_error(world), "not enough memory"));
    kl_screen_close(screen);
    kl_world_destroy(world);
    kl_level_destroy(level);
    workshop_close(&shop);
}
END_TEST

static atomic_int steps_taken;

static void before_signal(void *context)
{
    ck_assert(context == &steps_taken && !is_terminal_taken() && steps_taken++ == 0);
}

static void note_signal(int number)
{
    (void)number;
    steps_taken += 10;
}

/* The kernel gives the signal to the thread that plays the terminal. */
START_TEST(a_signal_to_any_thread_reaches_its_handler_after_the_terminal_is_back)
{
    ck_assert(signal(SIGTERM, note_signal) != SIG_ERR);
    attach_terminal();
    kl_screen *screen =
        open_screen((kl_screen_def){.before_signal = before_signal, .context = &steps_taken});
    kill(getpid(), SIGTERM);
    while (kl_screen_wait(screen))
        ck_assert_int_eq(steps_taken, 0);
    while (steps_taken < 10)
        sched_yield();
    ck_assert_int_eq(steps_taken, 11);
    assert_ok(kl_screen_error(screen).status);
    kl_screen_close(screen);
}
END_TEST

/* Runs at exit, after the screen's own handler. */
static void end_with_terminal_state(void)
{
    struct termios modes;
    _exit(tcgetattr(STDIN_FILENO, &modes) == 0 && modes.c_lflag & ECHO ? 42 : 1);
}

START_TEST(exit_gives_the_terminal_back_before_the_process_ends)
{
    ck_assert_int_eq(atexit(end_with_terminal_state), 0);
    attach_terminal();
    open_screen((kl_screen_def){0});
    exit(0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_world_or_the_renderer_may_go_while_the_screen_is_open);
    tcase_add_test(tests, the_same_frame_is_not_drawn_again_but_a_new_caption_or_overlay_is);
    tcase_add_test(tests, bound_keys_give_their_actions_and_texts_in_order);
    tcase_add_test(tests, keys_have_the_kernels_names);
    tcase_add_test(tests, a_wrong_def_is_refused_and_the_terminal_left_alone);
    tcase_add_test(tests, there_is_one_screen_and_no_call_minds_null);
    tcase_add_test(tests, with_no_memory_for_a_renderer_it_fails_and_gives_the_terminal_back);
    tcase_add_test(tests, a_signal_to_any_thread_reaches_its_handler_after_the_terminal_is_back);
    tcase_add_exit_test(tests, exit_gives_the_terminal_back_before_the_process_ends, 42);
}
