"""app/examples/walk.c on a virtual terminal, built against the installed library alone."""

import tempfile
from pathlib import Path

from consoles import WIDTH, Consoles, built, main
from installation import LinuxInstallation
from room import shows_with_text, wait_for

WALK = "walk /room.kin"


class Example(Consoles):
    message = "This is the wall"

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        installed = LinuxInstallation(built("KINLAMP").parents[1], Path(folder.name))
        cls.files = {"/bin/walk": installed.build(installed.example("walk.c"), static=True)}
        super().setUpClass()

    def tearDown(self):
        self.machine.succeeds("killall -9 walk")
        self.wait_until("! pidof walk tty-guardian")

    def test_keys_walk_to_the_message_and_escape_gives_the_console_back(self):
        self.play(WALK)
        self.machine.key("ctrl+alt+f1")
        self.wait_for_terminal(1)
        self.wait_for_text_mode()
        self.machine.shell(f"chvt {self.terminal}")
        self.wait_for_view(self.start_view)
        wall = self.room.shot(*self.size, "hold forward 5")
        self.machine.key("w", down=True)
        wait_for("the wall and its message", lambda: shows_with_text(self.screen(), wall, WIDTH))
        self.machine.key("w", down=False)
        self.leave()

    def test_a_crash_or_a_kill_gives_the_console_back(self):
        for name, number in ("KILL", 9), ("SEGV", 11):
            with self.subTest(name):
                self.play(WALK)
                self.machine.shell(f"killall -{name} walk")
                self.assert_shell_works(128 + number)

    def test_without_permission_it_walks_in_the_terminal_and_the_message_is_in_letters(self):
        self.log_in("stranger")
        self.run_in_shell(WALK)
        wait_for("the picture", lambda: "ready>" not in self.text())
        wait_for("the message", lambda: self.message in self.text() or self.machine.key("w"))
        self.leave()


if __name__ == "__main__":
    main()
