"""The console is taken politely, and comes back whatever happens."""

import os
import shutil
import unittest
from pathlib import Path

from consoles import PLAY, Consoles, main

SEATD = shutil.which("seatd", path="/usr/sbin:/usr/bin")


class Console(Consoles):
    # vgem takes card0 and has no screen, as the 3D part of a Raspberry Pi does.
    hardware = {**Consoles.hardware, "modules": ["vgem"]}
    # Like sudo, script stays on the console and gives its command a pseudo-terminal.
    files = {"/bin/sudo": Path("/usr/bin/script"), **({"/bin/seatd": Path(SEATD)} if SEATD else {})}

    def test_every_signal_leaves_a_working_console(self):
        for name, number in ("KILL", 9), ("SEGV", 11), ("TERM", 15), ("HUP", 1):
            with self.subTest(name):
                self.play()
                self.machine.type("xyz")
                self.machine.shell(f"killall -{name} kinlamp")
                self.assert_shell_works(128 + number)

    def test_a_stopped_walk_gives_the_console_back_until_it_is_continued(self):
        self.log_in()
        self.machine.shell(f"cat >/bin/go <<'END'\nexec {PLAY}\nEND\nchmod 755 /bin/go")
        self.machine.type("go\n")
        self.wait_for_view(self.start_view)
        self.machine.shell("killall -STOP kinlamp")
        self.wait_for_text_mode()
        self.machine.type("fg\n")
        self.wait_for_view(self.start_view)
        self.assert_walks_straight()
        self.machine.key("esc")
        self.wait_for_text_mode()

    def switch_away_and_back(self, user, times):
        self.machine.start("echo $$ >/tmp/other; PS1=other exec sh -i", 1, "player")
        self.addCleanup(self.machine.shell, "kill -9 $(cat /tmp/other)")  # two would share the keys
        self.play(user=user)
        files = self.open_files().count("->")
        self.machine.key("left", down=True)
        for _ in range(times - 1):
            self.machine.key("ctrl+alt+f1")
            self.wait_for_terminal(1)
            self.machine.shell(f"chvt {self.terminal}")
            self.wait_until("test $(ls -l /proc/$(pidof kinlamp)/fd | grep -c /dev/input) = 2")
        self.machine.key("ctrl+alt+f1")
        self.wait_for_terminal(1)
        self.machine.key("left", down=False)
        self.wait_for_text_mode()
        self.wait_until("! ls -l /proc/$(pidof kinlamp)/fd | grep /dev/input")
        self.machine.key("ctrl+c")
        self.machine.type(f"expr {times}000 - -1\n")
        self.wait_until(f"grep -q {times}001 /dev/vcs1")

        self.machine.shell(f"chvt {self.terminal}")
        self.wait_for_view(self.start_view)
        self.assert_walks_straight()
        self.assertEqual(self.open_files().count("->"), files)

    def test_fifty_switches_away_and_back_with_a_key_held(self):
        self.switch_away_and_back("player", 50)
        self.leave()

    def test_it_shares_the_card_with_a_program_on_another_terminal(self):
        self.play()
        first = self.terminal
        unlit = self.room.shot(*self.size, "view unlit")
        self.play(f"{PLAY} --do 'view unlit'", view=unlit)
        for terminal, view in (first, self.start_view), (self.terminal, unlit):
            self.machine.shell(f"chvt {terminal}")
            self.wait_for_view(view)
        self.machine.key("esc")
        self.wait_for_text("status 0")

    @unittest.skipUnless(SEATD and os.environ["HAS_LIBSEAT"], "needs libseat and seatd")
    def test_a_seat_manager_serves_a_user_in_no_group(self):
        self.machine.shell("seatd -u stranger >/dev/null 2>&1 &")
        self.addCleanup(self.machine.shell, "killall seatd; while pidof seatd; do sleep 0.1; done")
        self.wait_until("test -S /run/seatd.sock")
        self.switch_away_and_back("stranger", 3)
        self.machine.shell("killall -9 kinlamp")
        self.wait_for_text_mode()
        self.assert_shell_works(137)
        self.play(user="stranger")
        self.leave()

    def test_under_sudo_it_finds_the_console_behind_the_pseudo_terminal(self):
        self.play(f'sudo -qec "{PLAY}" /dev/null', user="root")
        self.wait_for_terminal(self.terminal)
        self.machine.key("ctrl+alt+f1")
        self.wait_for_terminal(1)
        self.machine.shell(f"chvt {self.terminal}")
        self.wait_for_view(self.start_view)
        self.leave()

    def test_without_a_terminal_root_borrows_one_but_not_from_a_desktop(self):
        """As from ssh or a service. The first kinlamp plays the desktop."""
        self.play()
        self.assertIn("a desktop or another program has the screen",
                      self.machine.shell(f"! {PLAY} --display kms"))
        self.machine.key("esc")
        self.wait_for_text("status 0")
        self.assertIn("with sudo", self.machine.shell(f'! su player -c "{PLAY} --display kms"'))
        self.machine.shell(f"{PLAY} --display kms >/dev/null 2>&1 &")
        self.wait_for_view(self.start_view)
        self.machine.type("xyz")
        self.machine.shell("killall -9 kinlamp")
        self.wait_for_terminal(self.terminal)
        self.assert_shell_works(0)

    def test_devices_lists_what_there_is_and_what_is_refused(self):
        listing = self.machine.shell("su player -c 'kinlamp devices'")
        for fact in ("card0: vgem, with no connectors", "card1: virtio_gpu", "Virtual-1: connected",
                     "640x480@", "(keyboard)", "(mouse)"):
            self.assertIn(fact, listing)
        self.assertNotIn("usermod", listing)
        listing = self.machine.shell("su visitor -c 'kinlamp devices'")
        self.assertIn("event0: no permission; it belongs to the group input", listing)
        self.assertIn("usermod", listing)

    def test_a_card_connector_or_mode_that_is_not_there_is_refused(self):
        for option, cause in (("--card 0", "card0: no screen"), ("--card 7", "card7: no graphics"),
                              ("--connector DP-1", "no connector"),
                              ("--mode 99x99", "no such mode")):
            self.assertIn(cause, self.machine.shell(f"! {PLAY} {option}"))

    def test_a_key_held_on_leaving_does_not_repeat_into_the_shell(self):
        self.play()
        self.machine.key("esc+x", down=True)
        self.machine.shell("sleep 0.6")  # the kernel repeats after 0.25 s
        self.machine.key("esc+x", down=False)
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
        type(self).terminal += 1
        self.machine.start(f"exec {PLAY}", self.terminal, "player")
        self.wait_for_view(self.start_view)
        self.machine.shell("killall -9 kinlamp")
        self.wait_until("! pidof kinlamp tty-guardian")
        self.machine.key("alt+f1")  # the kernel hears this only if its keyboard is on again
        self.wait_for_terminal(1)


if __name__ == "__main__":
    main()
