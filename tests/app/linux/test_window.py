"""test_window.py KINLAMP: walks in a window, on an X server of its own with a window manager."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

import tap
from PIL import Image, ImageGrab
from room import Room, wait_for

SCREEN = (600, 360)
FIRST_SIZE = (400, 240)
W_PLACE, LEFT_OF_1 = "25", "49"  # X's key codes


class Window(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.room = Room(PROGRAM, cls.folder)
        cls.environment = {"PATH": os.environ["PATH"], "HOME": folder.name,
                           "SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0",
                           "ASAN_OPTIONS": "detect_leaks=0"}  # Xlib never frees some things
        server = cls.launch(cls.addClassCleanup, "Xvfb", "-displayfd", "1", "-noreset", "-screen",
                            "0", "%dx%dx24" % SCREEN)
        cls.display = cls.environment["DISPLAY"] = ":" + server.stdout.readline().strip()
        cls.launch(cls.addClassCleanup, "openbox", "--startup", "touch managed")
        wait_for("the window manager", (cls.folder / "managed").exists)

    @classmethod
    def launch(cls, add_cleanup, *command):
        process = subprocess.Popen(command, env=cls.environment, cwd=cls.folder, text=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                   stderr=subprocess.STDOUT if command[0] == PROGRAM
                                   else subprocess.DEVNULL)
        add_cleanup(process.communicate)
        add_cleanup(process.terminate)
        return process

    def x(self, *command, program="xdotool"):
        return subprocess.run([program, *map(str, command)], env=self.environment, text=True,
                              capture_output=True, timeout=60).stdout.strip()

    def start(self, *options):
        self.player = self.launch(self.addCleanup, PROGRAM, "room.kin", "--do", "show hud off",
                                  *options)

        def has_focus():
            self.window = self.x("search", "--onlyvisible", "--pid", self.player.pid)
            return self.window and self.window == self.x("getwindowfocus")

        wait_for("the window", has_focus)

    def picture(self):
        info = self.x("-id", self.window, program="xwininfo").split()
        left, top, width, height = (int(info[info.index(name) + 1])
                                    for name in ("X:", "Y:", "Width:", "Height:"))
        return ImageGrab.grab((left, top, left + width, top + height), xdisplay=self.display)

    def wait_for_view(self, commands="", size=FIRST_SIZE, options=()):
        shot = self.room.shot(*size, commands, options)
        wait_for("the shot", lambda: self.picture().tobytes() == shot)

    def wait_for_rest(self):
        pictures = [None]

        def is_still():
            time.sleep(0.15)
            pictures.append(self.picture().tobytes())
            return pictures[-1] == pictures[-2]

        wait_for("a still picture", is_still)
        return pictures[-1]

    def assert_ends(self, status=0):
        self.assertEqual((self.player.communicate(timeout=60)[0], self.player.returncode),
                         ("", status))

    def test_auto_is_a_window_that_follows_its_size(self):
        self.start()
        self.wait_for_view()
        self.x("windowsize", self.window, 333, 201)
        self.wait_for_view(size=(333, 201))
        self.x("key", "F11")
        self.wait_for_view(size=SCREEN)
        self.x("key", "alt+Return")
        self.wait_for_view(size=(333, 201))
        self.x("key", "alt+F4")
        self.assert_ends()

    def test_a_frame_of_a_given_size_is_scaled_to_fit(self):
        self.start("--display", "window", "--size", "100x80")
        self.wait_for_view(size=(100, 80))
        self.x("windowsize", self.window, 300, 160)
        expected = Image.new("RGB", (300, 160))
        shot = Image.frombytes("RGB", (100, 80), self.room.shot(100, 80))
        expected.paste(shot.resize((200, 160), Image.NEAREST), (50, 0))
        wait_for("the shot", lambda: self.picture().tobytes() == expected.tobytes())
        self.player.terminate()
        self.assert_ends(-signal.SIGTERM)

    def test_keys_go_by_place_and_typing_by_layout(self):
        self.x("fr", program="setxkbmap")
        self.addCleanup(self.x, "us", program="setxkbmap")
        self.start()
        self.x("keydown", W_PLACE)
        self.wait_for_view("hold forward 5")
        self.x("keyup", W_PLACE, "key", LEFT_OF_1)
        self.x("type", "view wirx")
        self.x("key", "BackSpace", "e", "Return", "Escape")
        self.wait_for_view("hold forward 5; view wire")
        self.x("key", "Escape")
        self.assert_ends()

    def test_the_mouse_looks_from_a_click_until_escape(self):
        self.start()
        self.wait_for_view()
        first = self.picture().tobytes()
        self.x("mousemove", "--window", self.window, 99, 99, "mousemove_relative", 30, 0)
        self.assertEqual(self.wait_for_rest(), first)
        self.x("click", 1)
        wait_for("a turn", lambda: self.x("mousemove_relative", 9, 0)
                 or self.picture().tobytes() != first)
        self.x("key", "Escape")
        turned = self.wait_for_rest()
        self.x("mousemove_relative", 30, 0)
        self.assertEqual(self.wait_for_rest(), turned)
        self.x("key", "Escape")
        self.assert_ends()

    def test_the_loss_of_focus_lets_go_of_the_keys_and_the_mouse(self):
        self.start("--size", "64x64")
        editor = self.window
        self.x("windowmove", editor, 0, 0)
        self.start("--size", "200x120")
        self.x("windowmove", "--sync", self.window, 200, 100)
        first = self.picture().tobytes()
        self.x("mousemove", "--window", self.window, 99, 99, "click", 1, "keydown", "Left")
        self.addCleanup(self.x, "keyup", "Left")
        wait_for("a turn", lambda: self.picture().tobytes() != first)
        self.x("windowactivate", "--sync", editor)
        self.wait_for_rest()
        self.assertIn("x:5 y:6", self.x("mousemove", 5, 6, "getmouselocation"))

    def test_it_outlives_its_terminal_under_nohup(self):
        self.addCleanup(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, signal.SIG_IGN))
        self.start()
        self.wait_for_view()
        self.player.send_signal(signal.SIGHUP)
        self.x("windowsize", self.window, 333, 201)
        self.wait_for_view(size=(333, 201))

    def test_with_no_desktop_it_is_refused(self):
        done = subprocess.run([PROGRAM, self.room.level, "--display", "window"], env={},
                              capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (1, 1))
        self.assertIn("needs a desktop", done.stderr)


if __name__ == "__main__":
    PROGRAM = Path(sys.argv.pop(1)).resolve()
    if not all(map(shutil.which, ("Xvfb", "openbox", "setxkbmap", "xdotool", "xwininfo"))):
        tap.skip_all("needs Xvfb, openbox, setxkbmap, xdotool and xwininfo")
    tap.main(sys.argv[1:])
