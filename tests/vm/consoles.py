"""What the tests on a real kernel share: ordinary users, at shells on virtual terminals."""

import os
import platform
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import tap
from machine import QEMU, Machine
from room import Room, ppm_pixels, wait_for

WIDTH, HEIGHT = 640, 480
PLAY = "kinlamp /room.kin --do 'pause; show hud off'"


def built(name: str) -> Path:
    return Path(os.environ[name]).resolve()


class Consoles(unittest.TestCase):
    """One machine serves a class, and each test logs in on a terminal of its own."""

    size = WIDTH, HEIGHT
    hardware: dict[str, Any] = {"display": f"virtio-vga,xres={WIDTH},yres={HEIGHT}"}
    files: dict[str, Path] = {}
    message = ""  # as for a Room
    terminal = 1
    room: Room
    start_view: bytes
    machine: Machine

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.room = Room(built("KINLAMP"), Path(folder.name), cls.message)
        cls.start_view = cls.room.shot(*cls.size)
        files = {"/bin/kinlamp": built("KINLAMP"), "/room.kin": cls.room.level, **cls.files}
        machine = Machine(files, **cls.hardware)
        cls.machine = machine.__enter__()
        cls.addClassCleanup(machine.__exit__)

    def tearDown(self) -> None:
        self.machine.succeeds("killall -9 kinlamp")
        self.wait_until("! pidof kinlamp tty-guardian")

    def wait_until(self, command: str) -> None:
        wait_for(command, lambda: self.machine.succeeds(command))

    def text(self) -> str:
        return self.machine.shell(f"cat /dev/vcs{self.terminal}")

    def wait_for_text(self, text: str) -> None:
        wait_for(f"{text!r} on the console", lambda: text in self.text())

    def screen(self) -> bytes:
        return ppm_pixels(self.machine.capture_screen())

    def wait_for_view(self, view: bytes) -> None:
        wait_for("the screen to equal the shot", lambda: self.screen() == view)

    def wait_for_text_mode(self) -> None:
        """The kernel's text is grey on black, and little of it is not black."""
        def shows_text() -> bool:
            screen = self.screen()
            return 0.8 < screen.count(0) / len(screen) < 1
        wait_for("text on the screen", shows_text)

    def log_in(self, user: str = "player") -> None:
        type(self).terminal += 1
        self.machine.start("cd; PS1='ready>' exec sh -i", self.terminal, user)
        self.wait_for_text("ready>")

    def run_in_shell(self, command: str) -> None:
        script = f"{command}\necho status $?\n"
        self.machine.shell(f"cat >/bin/go <<'END'\n{script}END\nchmod 755 /bin/go")
        self.machine.type("go\n")

    def play(self, command: str = PLAY, user: str = "player", view: bytes = b"") -> None:
        self.log_in(user)
        self.run_in_shell(command)
        self.wait_for_view(view or self.start_view)

    def wait_for_terminal(self, number: int) -> None:
        self.wait_until(f"grep -qx tty{number} /sys/class/tty/tty0/active")

    def open_files(self) -> str:
        return self.machine.shell("ls -l /proc/$(pidof kinlamp)/fd 2>/dev/null || :")

    def buffer_count(self) -> int:
        return self.machine.shell("cat /proc/$(pidof kinlamp)/maps").count("/dev/dri")

    def wait_for_wall(self) -> None:
        self.wait_for_view(self.room.shot(*self.size, "hold forward 5"))

    def assert_walks_straight(self) -> None:
        """It would not, if a turning key had stuck."""
        self.machine.key("p")
        self.machine.key("w", down=True)
        self.wait_for_wall()
        self.machine.key("w", down=False)

    def leave(self) -> None:
        self.machine.key("esc")
        self.assert_shell_works(0)

    def assert_shell_works(self, status: int) -> None:
        """A key that had reached the shell would spoil the command."""
        self.wait_for_text(f"status {status}")
        self.wait_until("! pidof tty-guardian")
        self.machine.type("expr 776 - -1\n")
        self.wait_for_text("777")
        self.wait_for_text_mode()


def main() -> None:
    on_debian = platform.freedesktop_os_release()["ID"] == "debian"
    if not on_debian or platform.machine() != "x86_64" or not shutil.which(QEMU):
        tap.skip_all("needs QEMU and Debian on x86-64")
    tap.main(sys.argv[1:])
