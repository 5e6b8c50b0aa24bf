"""describe.py KINLAMP LIST_OPTIONS TEMPLATE: prints the man page or a shell's completion.

All that they say of commands and options comes from the program, and goes where the template has
a name between two @ signs.
"""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

WALK = "walking"  # what kinlamp does when it is given no command


class Command(NamedTuple):
    name: str
    usage: str
    help: str


class Option(NamedTuple):
    name: str
    letter: str
    value: str
    choices: str
    commands: str
    help: str

    def spellings(self) -> list[str]:
        return [f"-{self.letter}"] * bool(self.letter) + [f"--{self.name}"]


class Program(NamedTuple):
    version: str
    commands: list[Command]
    options: list[Option]
    examples: str

    def named_commands(self) -> list[Command]:
        return [command for command in self.commands if command.name != WALK]


def output(*command: str) -> str:
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def read_program(kinlamp: str, list_options: str) -> Program:
    sections = dict(re.findall(r"(?m)^(\w+):\n((?:  .*\n)+)", output(kinlamp, "--help")))
    commands = [Command(name or WALK, usage, text) for usage, name, text in
                re.findall(r"(?m)^  (kinlamp ([a-z]*).*?)  +(.*)", sections["Usage"])]
    rows = output(list_options, *(command.name for command in commands)).splitlines()
    options = [Option(*map(str.strip, row.split("\t"))) for row in rows]
    return Program(output(kinlamp, "--version").strip(), commands, options,
                   sections.get("Examples", ""))


def roff(text: str) -> str:
    return text.replace("\\", r"\e").replace("-", r"\-").replace('"', r"\(dq")


def man_option(option: Option, command_count: int) -> str:
    names = ", ".join(rf"\fB{roff(spelling)}\fR" for spelling in option.spellings())
    value = rf" \fI{roff(option.value)}\fR" if option.value else ""
    takers = option.commands.split()
    scope = f" ({', '.join(takers)})" if len(takers) < command_count - 1 else ""
    return f".TP\n{names}{value}\n{roff(option.help)}{scope}"


def man(program: Program) -> dict[str, list[str]]:
    return {
        "VERSION": [program.version],
        "COMMANDS": [f".TP\n.B {roff(command.usage)}\n{roff(command.help)}"
                     for command in program.commands],
        "OPTIONS": [man_option(option, len(program.commands)) for option in program.options],
        "EXAMPLES": [roff(line[2:]) for line in program.examples.splitlines()]}


def bash(program: Program) -> dict[str, list[str]]:
    def value(option: Option) -> str:
        words = f"offered='{option.choices}'"
        return {"FILE": "_filedir", "DIR": "_filedir -d"}.get(option.value, words)

    def options_of(command: Command) -> str:
        return " ".join(f"--{option.name}" for option in program.options
                        if command.name in option.commands.split())

    return {
        "COMMANDS": [" ".join(command.name for command in program.named_commands())],
        "VALUES": [f"    {' | '.join(option.spellings())}) {value(option)} ;;"
                   for option in program.options if option.value],
        "OPTIONS": [f"        {command.name}) offered='{options_of(command)}' ;;"
                    for command in program.commands]}


def zsh(program: Program) -> dict[str, list[str]]:
    def quoted(text: str) -> str:
        return re.sub(r"[][:\\]", r"\\\g<0>", text).replace("'", r"'\''")

    def row(option: Option, spelling: str) -> str:
        words = f"({option.choices})" if option.choices else " "
        action = {"FILE": "_files", "DIR": "_files -/"}.get(option.value, words)
        joint, value = "=" if len(spelling) > 2 else "+", f":{quoted(option.value)}:{action}"
        spec = f"*{spelling}{joint * bool(option.value)}[{quoted(option.help)}]"
        return f"    '{option.commands}' '{spec}{value * bool(option.value)}'"

    return {
        "COMMANDS": [f"    '{command.name}:{quoted(command.help)}'"
                     for command in program.named_commands()],
        "OPTIONS": [row(option, spelling) for option in program.options
                    for spelling in option.spellings()]}


def fish(program: Program) -> dict[str, list[str]]:
    def quoted(text: str) -> str:
        return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"

    def row(option: Option) -> str:
        values = {"": "", "FILE": " -r", "DIR": " -xa '(__fish_complete_directories)'"}
        letter = f" -s {option.letter}" if option.letter else ""
        value = values.get(option.value, f" -xa '{option.choices}'")
        return (f"complete -c kinlamp -n '__kinlamp_is {option.commands}' -l {option.name}"
                f"{letter}{value} -d {quoted(option.help)}")

    return {
        "NAMES": [" ".join(command.name for command in program.named_commands())],
        "COMMANDS": [f"complete -c kinlamp -n '__kinlamp_is {WALK}' -a {command.name} "
                     f"-d {quoted(command.help)}" for command in program.named_commands()],
        "OPTIONS": [row(option) for option in program.options]}


def main(kinlamp: str, list_options: str, template: str) -> None:
    writers: dict[str, Callable[[Program], dict[str, list[str]]]] = {
        "man.in": man, "bash.in": bash, "zsh.in": zsh, "fish.in": fish}
    lines = writers[Path(template).name](read_program(kinlamp, list_options))
    text = Path(template).read_text()
    sys.stdout.write(re.sub("@([A-Z]+)@", lambda name: "\n".join(lines[name[1]]), text))


main(*sys.argv[1:])
