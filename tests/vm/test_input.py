"""Keyboards, mice, touchscreens and gamepads, as they come and go."""

import base64
import gzip
import struct

from consoles import PLAY, Consoles, built, main
from room import wait_for

EV_KEY, EV_ABS = 1, 3
KEY_W, KEY_X, KEY_LEFT, BTN_SELECT, BTN_START = 17, 45, 105, 0x13A, 0x13B
BTN_TOUCH = 0x14A
ABS_X, ABS_Y, ABS_RX, ABS_RY = 0, 1, 3, 4


def tap(key):
    return [(EV_KEY, key, 1), (EV_KEY, key, 0)]


class Input(Consoles):
    hardware = {**Consoles.hardware, "modules": ["uinput"]}
    files = {"/bin/gadget": built("GADGET")}

    def wait_for_devices(self, count):
        wait_for(f"{count} open devices", lambda: self.open_files().count("/dev/input") == count)

    def plug_gadget(self, kind="pad"):
        self.machine.shell("rm -f /events; mkfifo /events\n"
                           f"gadget {kind} <>/events >/dev/null 2>&1 &")
        self.addCleanup(self.machine.succeeds, "killall gadget")
        self.wait_for_devices(3)

    def send(self, events):
        packed = b"".join(struct.pack("16xHHi", *event) for event in events)
        text = base64.b64encode(gzip.compress(packed)).decode()
        self.machine.shell(f"echo {text} | base64 -d | gunzip >/burst; cat /burst >/events")

    def wait_for_feet(self, nudge=lambda: None):
        at_feet = self.room.shot(*self.size, "hold forward 5; hold look-down 5")
        wait_for("a look down", lambda: nudge() or self.screen() == at_feet)

    def test_keys_and_mouse_move_the_camera_and_stay_out_of_the_shell(self):
        self.play()
        self.assertNotEqual(self.room.shot(*self.size, "hold forward 5"), self.start_view)
        self.assert_walks_straight()
        self.wait_for_feet(lambda: self.machine.move_mouse(0, 200))
        self.machine.key("f12")
        self.wait_until("test -s /tmp/kinlamp-1.png")
        self.leave()

    def test_a_level_is_swapped_with_the_same_buffers(self):
        def buffers():
            return self.machine.shell("grep /dev/dri /proc/$(pidof kinlamp)/maps")

        self.machine.shell("cp /room.kin /tmp/a.kin")
        self.play(PLAY.replace("/room.kin", "/tmp/a.kin"))
        before = buffers()
        self.machine.shell("echo broken >/tmp/a.kin")
        wait_for("the error", lambda: self.screen() != self.start_view)
        self.machine.shell("cp /room.kin /tmp/a.kin")
        self.wait_for_view(self.start_view)
        self.assertEqual(buffers(), before)
        self.assert_walks_straight()

    def test_a_keyboard_is_plugged_in_and_pulled_out_with_a_key_down(self):
        self.play()
        self.machine.plug("usb-kbd")
        try:
            self.wait_for_devices(3)
            self.machine.key("equal")
            self.wait_for_view(self.room.shot(*self.size, "brightness 1"))
            self.machine.key("minus")
            self.wait_for_view(self.start_view)
            self.machine.key("left", down=True)
        finally:
            self.machine.unplug("usb-kbd")
        self.wait_for_devices(2)
        self.assert_walks_straight()
        self.machine.key("ctrl+c")
        self.assert_shell_works(130)

    def test_a_gamepad_walks_and_looks_but_not_inside_its_dead_zone(self):
        self.play()
        self.plug_gadget()
        self.send([(EV_ABS, ABS_RX, 150), *tap(BTN_START), (EV_ABS, ABS_Y, -1000)])
        self.wait_for_wall()
        self.send([(EV_ABS, ABS_Y, 0), (EV_ABS, ABS_X, -150), (EV_ABS, ABS_RX, 0),
                   (EV_ABS, ABS_RY, 1000)])
        self.wait_for_feet()
        self.send(tap(BTN_SELECT))
        self.assert_shell_works(0)

    def test_a_device_that_only_claims_to_be_a_joystick_moves_nothing(self):
        self.play()
        self.plug_gadget("phantom")
        self.assert_walks_straight()

    def test_a_stroke_on_a_touchscreen_looks_around(self):
        self.play()
        self.plug_gadget("touchscreen")
        self.assert_walks_straight()
        self.send([(EV_ABS, ABS_X, 700), (EV_ABS, ABS_Y, 100), (EV_KEY, BTN_TOUCH, 1),
                   (EV_ABS, ABS_Y, 900), (EV_KEY, BTN_TOUCH, 0), (EV_ABS, ABS_Y, 0)])
        self.wait_for_feet()

    def test_a_usb_tablet_looks_around(self):
        self.play()
        self.machine.plug("usb-tablet")
        self.addCleanup(self.machine.unplug, "usb-tablet")
        self.wait_for_devices(3)
        self.machine.point_at(20000, 1000)
        self.assert_walks_straight()
        self.machine.point_at(20000, 30000)
        self.wait_for_feet()
        self.assertIn("QEMU USB Tablet (tablet)", self.machine.shell("kinlamp devices"))

    def test_keys_are_right_after_the_kernel_has_dropped_events(self):
        self.play()
        self.plug_gadget()
        self.send([(EV_KEY, KEY_LEFT, 1)])
        self.machine.key("equal")
        self.wait_for_view(self.room.shot(*self.size, "brightness 1"))
        self.send([(EV_KEY, KEY_LEFT, 0), (EV_KEY, KEY_W, 1), *tap(KEY_X) * 1000])
        self.machine.key("minus")
        self.machine.key("p")
        self.wait_for_wall()

    def test_settings_bind_keys_and_buttons(self):
        self.machine.shell("mkdir -p /conf/kinlamp; cat >/conf/kinlamp/settings.ini <<'END'\n"
                           "invert-mouse = on\n[keys]\nq = forward\n"
                           "pad-start = pause; view unlit\nEND")
        self.play(f"XDG_CONFIG_HOME=/conf {PLAY}")
        self.plug_gadget()
        self.send(tap(BTN_START))
        self.machine.key("q", down=True)
        self.wait_for_view(self.room.shot(*self.size, "view unlit; hold forward 5"))
        self.machine.key("q", down=False)
        at_feet = self.room.shot(*self.size, "view unlit; hold forward 5; hold look-down 5")
        wait_for("a look down",
                 lambda: self.machine.move_mouse(0, -200) or self.screen() == at_feet)

    def test_typing_follows_the_keymap(self):
        """In busybox's format, the plain table comes first."""
        self.machine.shell("dumpkmap >/us.map; cp /us.map /other.map\n"
                           f"printf v | dd of=/other.map bs=1 seek={7 + 256 + 2 * KEY_X} "
                           "conv=notrunc; loadkmap </other.map")
        self.addCleanup(self.machine.shell, "loadkmap </us.map")
        self.play()
        self.machine.key("grave_accent")
        wait_for("the console", lambda: self.screen() != self.start_view)
        self.machine.type("xiew flatt")
        self.machine.key("backspace")
        self.machine.key("ret")
        self.machine.key("esc")
        self.wait_for_view(self.room.shot(*self.size, "view flat"))

    def test_nothing_is_drawn_while_nothing_moves(self):
        def flips_in_a_second():
            """Each is an event to read."""
            counts = self.machine.shell("for i in 1 0; do grep rchar /proc/$(pidof kinlamp)/io\n"
                                        "sleep $i; done").split()
            return counts[1] != counts[3]

        self.play()
        self.machine.key("p")
        self.machine.key("left", down=True)
        wait_for("frames", flips_in_a_second)
        self.machine.key("left", down=False)
        wait_for("no frames", lambda: not flips_in_a_second())


if __name__ == "__main__":
    main()
