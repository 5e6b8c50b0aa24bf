"""test_terminal.py KINLAMP: walks in a pseudo-terminal, seen through the terminal emulator pyte."""

import fcntl
import os
import pty
import re
import select
import shlex
import signal
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from pathlib import Path

import pyte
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
        self.shell = subprocess.Popen(
            ["setsid", "--ctty", "sh", "-i"], cwd=folder, stdin=self.slave, stdout=self.slave,
            stderr=self.slave, env={**os.environ, "TERM": "xterm", "PS1": "ready>", "ENV": "",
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

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        size = rows.to_bytes(2, sys.byteorder) + columns.to_bytes(2, sys.byteorder) + bytes(4)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, size)

    def type(self, text):
        os.write(self.master, text.encode())

    def read(self):
        data = b""
        while select.select([self.master], [], [], 0)[0]:
            data += os.read(self.master, 1 << 16)
        self.received += data
        self.stream.feed(data)

    def wait_for(self, what, condition):
        wait_for(what, lambda: self.read() or condition())

    def text(self):
        return "".join(self.screen.display)

    def wait_for_text(self, text):
        self.wait_for(repr(text), lambda: text in self.text())

    def picture(self):
        """Returns rows of RGB, or None while there is text."""
        colours = []
        for y in range(self.screen.lines):
            row = [self.screen.buffer[y][x] for x in range(self.screen.columns)]
            colours += [{"▀": cell.fg, " ": cell.bg}.get(cell.data, "default") for cell in row]
            colours += [cell.bg for cell in row]
        return None if "default" in colours else bytes.fromhex("".join(colours))

    def bytes_within(self, seconds, keys=""):
        """For showing that something does not happen, which no condition can be waited for."""
        start, deadline = len(self.received), time.monotonic() + seconds
        self.wait_for("time", lambda: self.type(keys) or time.monotonic() > deadline)
        return self.received[start:]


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

    def wait_for_view(self, commands="", keys=""):
        terminal = self.terminal
        shot = self.room.shot(terminal.screen.columns, 2 * terminal.screen.lines, commands)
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

    def test_pictures_get_new_names(self):
        older = self.folder / "kinlamp-1.png"
        older.write_text("older")
        self.start()
        self.wait_for_view()
        self.terminal.type("\33[24~")
        self.terminal.wait_for_text("Saved kinlamp-2.png")
        self.assertEqual((self.folder / "kinlamp-2.png").read_bytes()[:4], b"\x89PNG")
        self.assertEqual(older.read_text(), "older")

    def test_auto_says_why_during_the_walk_and_after(self):
        self.start("")
        self.terminal.wait_for_text("drawing in the terminal: this is not a text console")
        self.terminal.type("\33")
        self.assert_restored(0)
        self.assertIn("Ctrl+Alt+F3", self.terminal.text())

    def test_a_display_that_cannot_be_had_is_refused(self):
        for options, cause in (("--display kms --card none", "not a text|no graphics|desktop"),
                               ("--display terminal >output", "needs standard input and output")):
            with self.subTest(options):
                self.start(options)
                self.terminal.wait_for(cause, lambda: re.search(cause, self.terminal.text()))
                self.assert_restored(1)


if __name__ == "__main__":
    PROGRAM = Path(sys.argv.pop(1)).resolve()
    unittest.main()
