"""Each of QEMU's graphics cards shows exactly what `kinlamp shot` draws."""

from consoles import PLAY, Consoles, built, main
from room import ppm_pixels, wait_for

STATUS = "/sys/class/drm/card0-Virtual-1/status"


def pixels_of(picture):
    return [picture[i:i + 3] for i in range(0, len(picture), 3)]


def enlarge(picture, width, times):
    pixels = pixels_of(picture)
    rows = (pixels[i:i + width] for i in range(0, len(pixels), width))
    return b"".join(b"".join(pixel * times for pixel in row) * times for row in rows)


class Virtio(Consoles):
    files = {"/no_flips.so": built("NO_FLIPS")}

    def test_a_small_frame_is_scaled_by_a_whole_number_between_bars(self):
        bar = bytes(640 * 40 * 3)
        self.play(f"{PLAY} --size 160x100",
                  view=bar + enlarge(self.room.shot(160, 100), 160, 4) + bar)
        self.leave()

    def test_vga_fills_a_screen_of_four_by_three(self):
        self.log_in()
        self.run_in_shell(f"{PLAY} --vga")
        shot = enlarge(self.room.shot(320, 200, options=["--vga"]), 320, 2)
        row = 640 * 3
        # Every five rows of the frame become twelve.
        rows = [shot[2 * y * row:][:row] for y in range(200)]
        self.wait_for_view(b"".join(line * (2, 3, 2, 3, 2)[y % 5] for y, line in enumerate(rows)))

    def test_options_choose_the_card_connector_and_mode(self):
        self.play(f"{PLAY} --card 0 --connector virtual-1 --mode 800x600@60",
                  view=self.room.shot(800, 600))
        self.leave()

    def test_without_flips_the_front_buffer_is_marked_dirty(self):
        self.play(f"LD_PRELOAD=/no_flips.so {PLAY}")
        self.assert_walks_straight()
        self.assertEqual(self.buffer_count(), 1)
        self.leave()

    def test_the_screen_is_unplugged_and_plugged_in_again(self):
        self.play()
        self.machine.shell(f"echo off >{STATUS}; sleep 2")
        try:
            self.machine.key("equal")
            self.machine.shell("sleep 0.5")
            brighter = self.room.shot(*self.size, "brightness 1")
            self.assertFalse(self.screen() == brighter)
        finally:
            self.machine.shell(f"echo detect >{STATUS}")
        self.wait_for_view(brighter)
        self.assertEqual(self.buffer_count(), 2)
        self.leave()


class VirtioWithTwoSockets(Consoles):
    """Its driver learns of a plug only when it is probed. The screen's own mode is 1024x768."""

    hardware = {"display": "virtio-vga,xres=1024,yres=768,max_outputs=2", "sockets": 2,
                "append": "video=Virtual-1:640x480"}

    def test_it_keeps_the_consoles_mode_and_follows_the_screen_to_another_socket(self):
        self.play()
        self.machine.connect_screen(0, 1024, 768)  # QEMU pulls out only what it has plugged in
        self.machine.connect_screen(0, 0, 0)
        self.machine.connect_screen(1, 800, 600)
        shot = self.room.shot(800, 600)
        wait_for("the shot on the second socket",
                 lambda: ppm_pixels(self.machine.capture_screen(1)) == shot)


class BochsWithTooLittleMemoryToFlip(Consoles):
    """Two buffers do not fit around the place of the console's. Its CPU has no AVX2, either."""

    hardware = {"display": "bochs-display", "cpu": "qemu64"}

    def test_it_draws_in_one_buffer(self):
        self.play(f"{PLAY} --mode 1920x1080 --size 480x270",
                  view=enlarge(self.room.shot(480, 270), 480, 4))
        self.machine.key("equal")
        self.wait_for_view(enlarge(self.room.shot(480, 270, "brightness 1"), 480, 4))
        self.assertEqual(self.buffer_count(), 1)
        self.leave()


class Cirrus(Consoles):
    hardware = {"display": "cirrus-vga"}

    def test_it_draws_in_rgb565(self):
        def reduced(picture):
            return [picture[channel::3].translate(bytes(value & mask for value in range(256)))
                    for channel, mask in enumerate((0xF8, 0xFC, 0xF8))]

        self.log_in()
        self.run_in_shell(f"{PLAY} --mode 640x480")
        wait_for("the shot", lambda: reduced(self.screen()) == reduced(self.start_view))
        self.assertFalse(self.screen() == self.start_view)
        self.leave()


class QxlOnItsSide(Consoles):
    hardware = {"display": "qxl-vga", "append": "video=Virtual-1:panel_orientation=right_side_up"}

    def test_the_top_of_the_picture_is_at_the_right(self):
        pixels = pixels_of(self.room.shot(480, 640))
        turned = b"".join(b"".join(reversed(pixels[x::480])) for x in range(480))
        self.play(f"{PLAY} --mode 640x480", view=turned)
        self.leave()


if __name__ == "__main__":
    main()
