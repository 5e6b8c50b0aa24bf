"""test_console.py KINLAMP: ordinary users walk on the virtual terminals of a real kernel."""

import platform
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from machine import QEMU, Machine
from room import Room, ppm_pixels, wait_for

WIDTH, HEIGHT = 800, 600
PLAY = "kinlamp /room.kin --do 'pause; show hud off'"
SKIPPED = 77


class Console(unittest.TestCase):
    """One machine serves all, and each test logs in on a terminal of its own."""

    terminal = 1

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.room = Room(PROGRAM, Path(folder.name))
        cls.start_view = cls.room.shot(WIDTH, HEIGHT)
        # vgem takes card0 and has no screen, as the 3D part of a Raspberry Pi does.
        machine = Machine({"/bin/kinlamp": PROGRAM, "/room.kin": cls.room.level},
                          display=f"virtio-vga,xres={WIDTH},yres={HEIGHT}", modules=["vgem"])
        cls.machine = machine.__enter__()
        cls.addClassCleanup(machine.__exit__)

    def tearDown(self):
        self.machine.succeeds("killall -9 kinlamp")
        self.wait_until("! pidof kinlamp tty-guardian")

    def wait_until(self, command):
        wait_for(command, lambda: self.machine.succeeds(command))

    def text(self):
        return self.machine.shell(f"cat /dev/vcs{self.terminal}")

    def wait_for_text(self, text):
        wait_for(f"{text!r} on the console", lambda: text in self.text())

    def screen(self):
        return ppm_pixels(self.machine.capture_screen())

    def wait_for_view(self, view):
        wait_for("the screen to equal the shot", lambda: self.screen() == view)

    def wait_for_text_mode(self):
        """The kernel's text is grey on black, and little of it is not black."""
        def shows_text():
            screen = self.screen()
            return 0.8 < screen.count(0) / len(screen) < 1
        wait_for("text on the screen", shows_text)

    def log_in(self, user="player"):
        Console.terminal += 1
        self.machine.start("cd; PS1='ready>' exec sh -i", self.terminal, user)
        self.wait_for_text("ready>")

    def run_in_shell(self, command):
        script = f"{command}\necho status $?\n"
        self.machine.shell(f"cat >/bin/go <<'END'\n{script}END\nchmod 755 /bin/go")
        self.machine.type("go\n")

    def play(self):
        self.log_in()
        self.run_in_shell(PLAY)
        self.wait_for_view(self.start_view)

    def assert_shell_works(self, status):
        """A key that had reached the shell would spoil the command."""
        self.wait_for_text(f"status {status}")
        self.wait_until("! pidof tty-guardian")
        self.machine.type("expr 12344 - -1\n")
        self.wait_for_text("12345")
        self.wait_for_text_mode()

    def test_keys_and_mouse_move_the_camera_and_stay_out_of_the_shell(self):
        self.play()
        self.machine.key("p")
        self.machine.key("w", down=True)
        at_wall = self.room.shot(WIDTH, HEIGHT, "hold forward 5")
        self.assertNotEqual(at_wall, self.start_view)
        self.wait_for_view(at_wall)
        self.machine.key("w", down=False)

        at_feet = self.room.shot(WIDTH, HEIGHT, "hold forward 5; hold look-down 5")
        wait_for("the mouse to look down",
                 lambda: self.machine.move_mouse(0, 200) or self.screen() == at_feet)
        self.machine.key("f12")
        self.wait_until("test -s /tmp/kinlamp-1.png")
        self.machine.key("esc")
        self.assert_shell_works(0)

    def test_every_signal_leaves_a_working_console(self):
        for name, number in ("KILL", 9), ("SEGV", 11), ("TERM", 15), ("HUP", 1):
            with self.subTest(name):
                self.play()
                self.machine.type("xyz")
                self.machine.shell(f"killall -{name} kinlamp")
                self.assert_shell_works(128 + number)

    def test_control_c_on_a_second_keyboard(self):
        self.machine.plug("usb-kbd")
        try:
            self.wait_until("test $(stat -c %a /dev/input/event2) = 660")
            self.play()
            self.machine.key("ctrl+c")
            self.wait_for_text("status 130")
        finally:
            self.machine.unplug("usb-kbd")
            self.wait_until("! test -e /dev/input/event2")
        self.assert_shell_works(130)

    def test_switching_away_and_back(self):
        self.machine.start("PS1=other exec sh -i", 1, "player")
        self.play()
        self.machine.key("left", down=True)
        self.machine.key("ctrl+alt+f1")
        self.wait_until("grep -qx tty1 /sys/class/tty/tty0/active")
        self.machine.key("left", down=False)
        self.wait_for_text_mode()
        self.assertNotIn("/dev/input", self.machine.shell("ls -l /proc/$(pidof kinlamp)/fd"))
        self.machine.type("\nexpr 776 - -1\n")
        self.wait_until("grep -q 777 /dev/vcs1")

        self.machine.shell(f"chvt {self.terminal}")
        self.wait_for_view(self.start_view)
        # The walk would not go straight if the turning key had stuck.
        self.machine.key("p")
        self.machine.key("w", down=True)
        self.wait_for_view(self.room.shot(WIDTH, HEIGHT, "hold forward 5"))
        self.machine.key("w", down=False)
        self.machine.key("esc")
        self.assert_shell_works(0)

    def test_a_key_held_on_leaving_does_not_repeat_into_the_shell(self):
        self.play()
        self.machine.key("esc+x", down=True)
        self.machine.shell("sleep 0.6")  # the kernel repeats after 0.25 s
        self.machine.key("esc+x", down=False)
        self.assert_shell_works(0)

    def test_a_small_frame_is_centred(self):
        self.log_in()
        self.run_in_shell(f"{PLAY} --size 202x100")
        shot = self.room.shot(202, 100)
        margin, bar = bytes(299 * 3), bytes(WIDTH * 250 * 3)
        rows = (margin + shot[y * 606:(y + 1) * 606] + margin for y in range(100))
        self.wait_for_view(bar + b"".join(rows) + bar)
        self.machine.key("esc")
        self.assert_shell_works(0)

    def test_without_permission_it_names_the_fix(self):
        for user, device in ("visitor", "/dev/input"), ("stranger", "/dev/dri"):
            with self.subTest(user):
                self.log_in(user)
                self.run_in_shell(f"{PLAY} --display kms")
                self.wait_for_text(f'{device}; run "sudo usermod -aG video,input $USER"')
                self.assert_shell_works(1)

    def test_without_permission_auto_draws_in_the_terminal(self):
        self.log_in("stranger")
        self.run_in_shell(PLAY)
        self.wait_for_text("drawing in the terminal: no permission")
        self.machine.key("esc")
        self.assert_shell_works(0)
        self.assertIn("usermod", self.text())

    def test_it_leaves_a_desktop_its_terminal(self):
        """The first kinlamp plays the desktop."""
        self.log_in()
        self.run_in_shell("{ until test -e /tmp/now; do sleep 0.1; done\n"
                          f"{PLAY} --display kms; echo $?; }} >/tmp/second 2>&1 &\n{PLAY}")
        self.wait_for_view(self.start_view)
        self.machine.shell("touch /tmp/now")
        self.wait_until("grep -qx 1 /tmp/second")
        self.assertIn("not a text console", self.machine.shell("cat /tmp/second"))
        self.assertTrue(self.screen() == self.start_view)

    def test_it_leaves_a_card_to_its_master(self):
        self.log_in()
        self.run_in_shell(f"exec 3<>/dev/dri/card1\n{PLAY} --display kms")
        self.wait_for_text("/dev/dri/card1: another program has the screen")
        self.assert_shell_works(1)

    def test_the_console_outlives_a_killed_session(self):
        Console.terminal += 1
        self.machine.start(f"exec {PLAY}", self.terminal, "player")
        self.wait_for_view(self.start_view)
        self.machine.shell("killall -9 kinlamp")
        self.wait_until("! pidof kinlamp tty-guardian")
        self.machine.key("alt+f1")  # the kernel hears this only if its keyboard is on again
        self.wait_until("grep -qx tty1 /sys/class/tty/tty0/active")


if __name__ == "__main__":
    PROGRAM = Path(sys.argv.pop(1)).resolve()
    on_debian = platform.freedesktop_os_release()["ID"] == "debian"
    if not on_debian or platform.machine() != "x86_64" or not shutil.which(QEMU):
        print("skipped: needs QEMU and Debian on x86-64")
        sys.exit(SKIPPED)
    unittest.main()
