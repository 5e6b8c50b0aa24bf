"""test_shells.py KINLAMP FOLDER: the man page and completions in FOLDER, in the real programs."""

import os
import pty
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap

KINLAMP, FOLDER = (Path(name).resolve() for name in sys.argv[1:])


def output(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


HELP = output(KINLAMP, "--help")
OPTIONS = set(re.findall(r"(?m)^  (?:-\w,|   ) (--[\w-]+)", HELP))
COMMANDS = set(re.findall(r"(?m)^  kinlamp ([a-z]+) ", HELP))


class Completion:
    """`offers` gives the words that Tab lists at the end of a line."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "castle.map").touch()
        (self.folder / "cave.map").touch()
        (self.folder / "carvings").mkdir()
        self.place = {"cwd": self.folder, "env": {"PATH": os.environ["PATH"], "HOME": self.folder}}

    def names(self, line):
        return {word.rstrip("/= ") for word in self.offers(line)}

    def test_first_come_commands_and_files(self):
        self.assertEqual(self.names("kinlamp "), COMMANDS | {"castle.map", "cave.map", "carvings"})
        self.assertEqual(self.names("kinlamp shot "), {"castle.map", "cave.map", "carvings"})

    def test_each_command_has_its_own_options(self):
        offered = {command: self.names(f"kinlamp {command} cave.map --")
                   for command in COMMANDS | {""}}
        self.assertEqual(set().union(*offered.values()), OPTIONS)
        self.assertEqual({name for name in offered if "--json" in offered[name]}, {"bench", "info"})
        self.assertEqual({name for name in offered if "--display" in offered[name]}, {""})

    def test_values(self):
        self.assertEqual(self.names("kinlamp --display "), {"auto", "kms", "window", "terminal"})
        self.assertEqual(self.names("kinlamp shot --cpu av"), {"avx2", "avx512"})
        self.assertEqual(self.names("kinlamp info --up "), {"x", "y", "z"})
        self.assertEqual(self.names("kinlamp --wad-path ca"), {"carvings"})
        self.assertEqual(self.names("kinlamp bake -o cas"), {"castle.map"})
        self.assertEqual(self.names("kinlamp --fov "), set())


class Bash(Completion, unittest.TestCase):
    def offers(self, line):
        script = """source /usr/share/bash-completion/bash_completion; source "$1"
            COMP_LINE=$2 COMP_POINT=${#2} COMP_WORDS=("${@:3}") COMP_CWORD=$(($# - 3))
            compopt() { :; }
            _kinlamp; printf '%s\\n' "${COMPREPLY[@]}" """
        return output("bash", "-c", script, "-", FOLDER / "kinlamp", line, *re.split(" +", line),
                      **self.place).split()


class Fish(Completion, unittest.TestCase):
    def offers(self, line):
        script = "source $argv[1]; complete -C $argv[2] | cut -f1"
        found = output("fish", "--no-config", "-c", script, FOLDER / "kinlamp.fish", line,
                       **self.place).split()
        return [word for word in found if word.startswith(line.split(" ")[-1])]


class Zsh(Completion, unittest.TestCase):
    SET_UP = """fpath=($FOLDER $fpath); autoload compinit; compinit -ud $FOLDER/zcompdump
        compadd() {
            local -a found
            [[ " $* " == *' -'[ADO]' '* ]] || builtin compadd -O found "$@"
            print -rl -- $found >>$OFFERS
            builtin compadd "$@"
        }
        leave() { zle complete-word; exit }
        zle -N leave; bindkey '^I' leave"""

    def offers(self, line):
        """It completes only on a terminal."""
        with tempfile.TemporaryDirectory() as name:
            home = Path(name)
            (home / ".zshrc").write_text(self.SET_UP)
            self.place["env"].update(ZDOTDIR=home, FOLDER=FOLDER, OFFERS=home / "offers")
            (home / "offers").touch()
            ours, its = pty.openpty()
            with open(ours, "wb", 0) as keys, open(its) as terminal:
                keys.write(f"{line}\t".encode())
                subprocess.run(["zsh", "-di"], stdin=terminal, stdout=terminal, stderr=terminal,
                               start_new_session=True, timeout=60, **self.place)
            return (home / "offers").read_text().split()


class Man(unittest.TestCase):
    def test_it_has_all_that_the_help_has(self):
        shown = subprocess.run(["man", "--warnings", "-l", FOLDER / "kinlamp.1"], text=True,
                               capture_output=True, env={**os.environ, "MANWIDTH": "400"})
        self.assertEqual(shown.stderr, "")
        page = " ".join(shown.stdout.split())
        rows = re.findall(r"(?m)^  .*", HELP)
        self.assertGreater(len(rows), len(OPTIONS))
        for row in rows:
            self.assertIn(" ".join(row.split()), page)


tap.main()
