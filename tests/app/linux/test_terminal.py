"""test_terminal.py KINLAMP: walks in a pseudo-terminal, seen through the terminal emulator pyte."""

import base64
import fcntl
import io
import os
import pty
import re
import select
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from pathlib import Path

import pyte
import tap
from PIL import Image
from room import Room, wait_for

ALTERNATE_SCREEN = 1049 << 5  # as pyte notes a private mode
END_OF_FRAME = b"\33[?2026l"


class Terminal:
    """A window with sh in it, which unlike bash does not mend the terminal after a program."""

    def __init__(self, folder):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(1, 1)
        self.resize(60, 15)
        self.stream = pyte.ByteStream(self.screen)
        self.answers = True
        self.screen.write_process_input = lambda text: self.answers and self.type(text)
        self.received = b""
        self.filter = lambda data: data
        self.shell = subprocess.Popen(
            ["env", "--default-signal", "setsid", "--ctty", "sh", "-i"],
            cwd=folder, stdin=self.slave, stdout=self.slave,
            stderr=self.slave, env={**os.environ, "TERM": "xterm", "PS1": "ready>", "ENV": "",
                                    "DISPLAY": "", "WAYLAND_DISPLAY": "",
                                    "XDG_CONFIG_HOME": str(folder)})
        self.wait_for_text("ready>")
        self.first_state = self.state()

    def close(self):
        os.close(self.master)
        os.close(self.slave)
        self.shell.wait()

    def state(self):
        return (termios.tcgetattr(self.slave), os.get_blocking(self.slave),
                set(self.screen.mode), self.screen.cursor.hidden, self.screen.cursor.attrs)

    def resize(self, columns, rows, pixels=(0, 0)):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, *pixels))

    def type(self, text):
        os.write(self.master, text.encode())

    def read(self):
        data = b""
        while select.select([self.master], [], [], 0)[0]:
            data += os.read(self.master, 1 << 16)
        self.received += data
        self.stream.feed(self.filter(data))

    def wait_for(self, what, condition):
        wait_for(what, lambda: self.read() or condition())

    def text(self):
        return "".join(self.screen.display)

    def wait_for_text(self, text):
        self.wait_for(repr(text), lambda: text in self.text())

    def picture(self, top=0):
        """Returns rows of RGB from that line down, or None while there is text in them."""
        colours = []
        for y in range(top, self.screen.lines):
            row = [self.screen.buffer[y][x] for x in range(self.screen.columns)]
            colours += [{"▀": cell.fg, " ": cell.bg}.get(cell.data, "default") for cell in row]
            colours += [cell.bg for cell in row]
        return None if "default" in colours else bytes.fromhex("".join(colours))

    def bytes_within(self, seconds, keys=""):
        """For showing that something does not happen, which no condition can be waited for."""
        start, deadline = len(self.received), time.monotonic() + seconds
        self.wait_for("time", lambda: self.type(keys) or time.monotonic() > deadline)
        return self.received[start:]


class Pixels:
    """Takes from a terminal's input what pyte does not know: images, and the questions about them.
    Cells are 6 by 10 pixels."""

    STRING = re.compile(rb"(?:\033\[(\d+)H)?\033([_P])([^\033]*)\033\\")

    def __init__(self, terminal, answers):
        self.terminal, self.answers = terminal, {b"\33[16t": "\33[6;10;6t", **answers}
        self.strips, self.sent = {}, []
        self.unfinished, self.row = b"", 0
        terminal.filter = self.filter

    def filter(self, data):
        data = self.unfinished + data
        start = re.search(rb"(\033\[\d+H)?\033[_P][^\033]*\033?\Z|\033[^a-zA-Z\\]*H?\033?\Z", data)
        data, self.unfinished = (data[:start.start()], start[0]) if start else (data, b"")
        for question, answer in self.answers.items():
            if question in data:
                self.terminal.type(answer)
                data = data.replace(question, b"")
        return self.STRING.sub(self.take, data)

    def take(self, match):
        if match[1]:
            self.row = int(match[1])
            self.strips[self.row] = b""
            self.sent.append(self.row)
        if match[2] == b"_":
            chunk = match[3].partition(b";")[2]
            assert len(chunk) <= 4096
            self.strips[self.row] += base64.b64decode(chunk)
        else:
            self.strips[self.row] = subprocess.run(
                ["sixel2png"], input=b"\33P" + match[3] + b"\33\\", stdout=subprocess.PIPE).stdout
        return b""

    def picture(self):
        files = [file for _, file in sorted(self.strips.items())]
        return all(b"IEND" in file[-8:] for file in files) and b"".join(
            Image.open(io.BytesIO(file)).convert("RGB").tobytes() for file in files)


KITTY = {b"\33[?u": "\33[?31u",
         b"\33_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\33\\": "\33_Gi=1;OK\33\\"}


class Walking(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.room = Room(PROGRAM, self.folder)
        self.terminal = Terminal(self.folder)
        self.addCleanup(self.terminal.close)

    def start(self, options="--display terminal"):
        self.terminal.type(f"ulimit -c 0; {shlex.quote(str(PROGRAM))} room.kin "
                           f"--do 'pause; show hud off' {options}\n")

    def wait_for_view(self, commands="", keys="", options=()):
        terminal = self.terminal
        shot = self.room.shot(terminal.screen.columns, 2 * terminal.screen.lines, commands, options)
        terminal.wait_for("the shot", lambda: terminal.picture() == shot or terminal.type(keys))
        self.assertIn(ALTERNATE_SCREEN, terminal.screen.mode)

    def assert_restored(self, status):
        """A byte that had reached the shell would spoil the command."""
        terminal = self.terminal
        terminal.wait_for("the terminal", lambda: terminal.state() == terminal.first_state)
        terminal.type("echo status $?.\n")
        terminal.wait_for_text(f"status {status}.")

    def test_it_shows_the_shot_and_follows_keys_and_resizes(self):
        self.start()
        self.wait_for_view()
        self.terminal.resize(41, 11)
        self.wait_for_view()
        self.terminal.type("p")
        self.wait_for_view("hold forward 5", keys="\33[A")
        self.wait_for_view("hold forward 5; hold look-down 5", keys="\33[6~")
        self.terminal.type("\33")
        self.assert_restored(0)

    def write_settings(self, text):
        (self.folder / "kinlamp").mkdir(exist_ok=True)
        (self.folder / "kinlamp/settings.ini").write_bytes(text.encode())

    def test_kitty_gets_real_pixels_and_its_keys_stay_down(self):
        terminal = self.terminal
        pixels = Pixels(terminal, KITTY)

        def wait_for_view(commands):
            shot = self.room.shot(360, 150, commands)
            terminal.wait_for("the shot", lambda: pixels.picture() == shot)

        self.start()
        wait_for_view("")
        terminal.type("\33[112u\33[119u")
        wait_for_view("hold forward 5")
        terminal.type("\33[119;1:3u\33[96u")
        terminal.wait_for("the console", lambda: pixels.sent[-3:] == [1, 1, 1]
                          or terminal.type("\33[120;;120u"))
        terminal.type("\33[99;5u")
        self.assert_restored(128 + signal.SIGINT)
        self.assertGreater(terminal.received.rindex(b"\33[<u"),
                           terminal.received.index(b"\33[>31u"))

    @unittest.skipUnless(shutil.which("sixel2png"), "needs libsixel's decoder")
    def test_sixels_show_the_shot_to_within_a_percent(self):
        pixels = Pixels(self.terminal, {b"\33[c": "\33[?62;4c"})
        self.terminal.resize(60, 15, (640, 480))
        self.start()
        shot = self.room.shot(360, 140)
        self.terminal.wait_for("all strips", lambda: len(pixels.strips) == 3)
        picture = pixels.picture()
        self.assertEqual(len(picture), len(shot))
        self.assertLessEqual(max(abs(a - b) for a, b in zip(picture, shot)), 2)
        self.terminal.type("\33")
        self.assert_restored(0)

    def test_commands_are_typed_into_the_console(self):
        self.start()
        self.wait_for_view()
        self.terminal.type("`view unlix\177t\r\33")
        self.wait_for_view("view unlit")

    def test_every_press_counts_in_order(self):
        self.write_settings("[keys]\nf5 = brightness -4")
        self.start()
        self.wait_for_view()
        self.terminal.type("===")
        self.wait_for_view("brightness 3")
        self.terminal.type("=\33[15~--")
        self.wait_for_view("brightness -6")
        self.terminal.type("\33OP\33\33OQ")  # F1, Esc, F2
        self.terminal.wait_for_text("> room")

    def test_a_tap_walks_a_step(self):
        self.start("--display terminal --record walk.txt")
        self.wait_for_view()
        first = self.terminal.picture()
        self.terminal.type("pw")
        self.terminal.wait_for("a move", lambda: self.terminal.picture() != first)
        self.terminal.bytes_within(0.7)
        self.terminal.type("\33")
        self.assert_restored(0)
        runs = [line.split() for line in (self.folder / "walk.txt").read_text().splitlines()]
        # A step is 11 ticks. On a busy host, one frame can run 25 more.
        self.assertIn(sum(int(run[0]) for run in runs if "forward" in run[1]), range(1, 45))

    def test_the_terminals_own_cell_size_wins_and_is_followed(self):
        terminal = self.terminal
        pixels = Pixels(terminal, KITTY)
        terminal.resize(60, 15, (640, 480))  # what Windows' ssh says of any window
        self.start()
        shot = self.room.shot(360, 150)
        terminal.wait_for("the shot", lambda: pixels.picture() == shot)
        pixels.answers[b"\33[16t"] = "\33[6;12;8t"
        terminal.resize(45, 13, (640, 480))
        shot = self.room.shot(360, 156)
        terminal.wait_for("the shot in a larger font", lambda: pixels.picture() == shot)

    def test_the_kernels_window_size_serves_if_the_terminal_does_not_say(self):
        pixels = Pixels(self.terminal, {**KITTY, b"\33[16t": ""})
        self.terminal.resize(60, 15, (300, 120))
        self.start()
        shot = self.room.shot(300, 120)
        self.terminal.wait_for("the shot", lambda: pixels.picture() == shot)

    def test_settings_are_read_as_people_save_them(self):
        Pixels(self.terminal, KITTY)
        self.write_settings("\ufeff# mine\r\nfov = 60\r\nBrightness=2 ; dark room\r\n"
                            "  terminal-pixels: No # slow\r\n[Keys]\r\n"
                            "\tPage Up = view flat; brightness -1\r\nesc = none\r\nq = Escape")
        self.start()
        self.wait_for_view("brightness 2", options=["--fov", "60"])
        self.terminal.type("\33[27u\33[5~")
        self.wait_for_view("view flat; brightness -1", options=["--fov", "60"])
        self.terminal.type("\33[113u")
        self.assert_restored(0)

    def test_old_line_ends_pasted_spaces_and_quotes_change_nothing(self):
        self.write_settings('# mine\rfov\u00a0=\u00a0"60"\r'
                            '\u00a0\u00a0brightness = \u201c2\u201d ; dim\r'
                            '[keys]\r"f5" = \'view\u00a0flat; brightness -1\' # quoted\r')
        self.start()
        self.wait_for_view("brightness 2", options=["--fov", "60"])
        self.terminal.type("\33[15~")
        self.wait_for_view("view flat; brightness -1", options=["--fov", "60"])

    def test_a_mistake_in_the_settings_is_reported_with_its_line(self):
        for text, message in (("\nfov = 200", ":2: 'fov = 200': expected degrees"),
                              ("fov 90\nfov = 1", ":1: expected NAME = VALUE"),
                              ("mouse-speed = 1,5", ":1: 'mouse-speed = 1,5': expected a factor"),
                              ("w = forward", ":1: 'w = forward': expected fov, "),
                              ("[keys]\n\nww = back", ":3: 'ww = back': expected a key"),
                              ("[keys]\nw = forwrd", ":2: 'w = forwrd': expected an action"),
                              ("[keys]\nw =", ":2: 'w = ': expected an action"),
                              ("# old\r\r\n\rfov = 9\r", ":4: 'fov = 9': expected degrees"),
                              ("f\0o\0v\0", ":1: expected UTF-8 text"),
                              ("[kees]\nw = back", ":2: 'w = back': expected it under"),
                              ("\n#" + "x" * 5000, ":2: expected UTF-8 text")):
            with self.subTest(message):
                self.write_settings(text)
                done = subprocess.run([PROGRAM, self.room.level], capture_output=True, text=True,
                                      cwd=self.folder, env={"XDG_CONFIG_HOME": str(self.folder)})
                self.assertEqual((done.returncode, done.stderr.count("\n")), (1, 1))
                self.assertIn(f"kinlamp/settings.ini{message}", done.stderr)

    def test_a_still_view_sends_nothing(self):
        self.start()
        self.wait_for_view()
        self.terminal.wait_for("the frame's end", lambda: END_OF_FRAME in self.terminal.received)
        self.assertEqual(self.terminal.bytes_within(0.3), b"")

    def test_frames_wait_for_a_slow_link(self):
        self.start()
        self.wait_for_view()
        self.terminal.answers = False
        self.terminal.type("p")
        self.assertLessEqual(self.terminal.bytes_within(0.5, keys="w").count(END_OF_FRAME), 1)
        self.terminal.answers = True
        self.terminal.type("\33[0n")
        self.wait_for_view("hold forward 5", keys="w")

    def test_a_terminal_that_never_answers_works_too(self):
        self.terminal.answers = False
        self.start()
        self.wait_for_view()
        self.terminal.type("p")
        self.wait_for_view("hold forward 5", keys="W")
        self.terminal.type("\3")
        self.assert_restored(128 + signal.SIGINT)

    def test_every_signal_restores_the_terminal(self):
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGABRT, signal.SIGKILL:
            with self.subTest(number.name):
                self.start()
                self.wait_for_view()
                self.terminal.wait_for("quiet", lambda: not self.terminal.bytes_within(0.1))
                os.killpg(os.tcgetpgrp(self.terminal.master), number)
                self.assert_restored(128 + number)

    def test_the_shell_survives_a_slow_guardian(self):
        self.start()
        self.wait_for_view()
        self.terminal.wait_for("quiet", lambda: not self.terminal.bytes_within(0.1))
        player = os.tcgetpgrp(self.terminal.master)
        # The guardian waits for as long as its pipe is held open.
        pipe = next(file for file in Path(f"/proc/{player}/fd").iterdir()
                    if os.readlink(file).startswith("pipe:"))
        with open(pipe, "wb"):
            os.kill(player, signal.SIGKILL)
            self.terminal.wait_for("a prompt", lambda: self.terminal.received.count(b"ready>") > 1)
            self.terminal.bytes_within(0.1)
        self.assert_restored(128 + signal.SIGKILL)

    def test_it_can_be_stopped_and_continued(self):
        self.start()
        self.wait_for_view()
        self.terminal.type("\32")
        self.assert_restored(128 + signal.SIGTSTP)
        self.terminal.type("fg\n")
        self.wait_for_view()
        self.terminal.type("\33")
        self.assert_restored(0)

    def test_a_script_that_started_it_is_signalled_only_after_the_terminal_is_restored(self):
        terminal = self.terminal
        (self.folder / "play").write_text(
            f"{shlex.quote(str(PROGRAM))} room.kin --display terminal --do 'pause; show hud off'\n"
            "echo went on\n")
        for command, key, number in ("sh play", "\32", signal.SIGTSTP), ("fg", "\3", signal.SIGINT):
            terminal.type(f"{command}\n")
            self.wait_for_view()
            terminal.answers = False  # so the key comes while a frame's answer is on its way
            terminal.received = b""
            terminal.type("\33OP")
            terminal.wait_for("a frame", lambda: b"\33[5n" in terminal.received)
            terminal.type("\33OP")
            terminal.bytes_within(0.1)
            terminal.type(key)
            self.assertNotIn(b"ready>", terminal.bytes_within(0.2))
            terminal.answers = True
            terminal.type("\33[0n")
            terminal.wait_for("a prompt",
                              lambda: re.search(rb"(?s)\?1049l.*ready>", terminal.received))
            self.assert_restored(128 + number)
        self.assertNotIn("went on", terminal.text())

    def test_pictures_get_new_names(self):
        older = self.folder / "kinlamp-1.png"
        older.write_text("older")
        self.start()
        self.wait_for_view()
        self.terminal.type("\33[24~\33[24~")
        self.terminal.wait_for_text("Saved kinlamp-3.png")
        self.assertEqual((self.folder / "kinlamp-2.png").read_bytes()[:4], b"\x89PNG")
        self.assertEqual(older.read_text(), "older")

    def test_the_hud_is_in_the_terminals_own_letters(self):
        self.start()
        self.wait_for_view()
        for keys, text in [("\33OP", "W A S D        move"), ("\33OQ", "> room"),
                           ("`pose\r", "64 96 46 0 0")]:
            self.terminal.type(keys)
            self.terminal.wait_for_text(text)
            if keys.startswith("\33"):
                self.terminal.type("\33")
                self.wait_for_view()

    def test_auto_says_why_during_the_walk_and_after(self):
        self.start("")
        self.terminal.wait_for_text("drawing in the terminal: this is not a text console")
        self.terminal.type("\33")
        self.assert_restored(0)
        self.assertIn("Ctrl+Alt+F3", self.terminal.text())

    def test_auto_passes_over_a_desktop_that_does_not_answer(self):
        self.terminal.type("export WAYLAND_DISPLAY=$PWD/none XDG_RUNTIME_DIR=$PWD\n")
        self.start("")
        self.terminal.wait_for("the reason", lambda: re.search(
            "drawing in the terminal: .* window.*Ctrl.Alt.F3", self.terminal.text()))

    def test_a_display_that_cannot_be_had_is_refused(self):
        for options, cause in (("--display kms --card none", "not a text|no graphics|desktop"),
                               ("--display terminal >output", "needs standard input and output")):
            with self.subTest(options):
                self.start(options)
                self.terminal.wait_for(cause, lambda: re.search(cause, self.terminal.text()))
                self.assert_restored(1)


if __name__ == "__main__":
    PROGRAM = Path(sys.argv.pop(1)).resolve()
    tap.main(sys.argv[1:])
