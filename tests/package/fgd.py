"""Reads an FGD file as strictly as TrenchBroom does, and refuses what it would warn of."""

import re
from dataclasses import dataclass, field

STRING = r'"[^"\n]*"'
INTEGER = r"-?\d+"
DEFAULTS = {"integer": INTEGER, "float": r'"-?[\d.]+"', "choices": f"{INTEGER}|{STRING}",
            "string": STRING, "color255": r'"\d+ \d+ \d+"',
            "target_source": STRING, "target_destination": STRING}
TRIPLE = " ".join([INTEGER] * 3)
HEADERS = {"base": r"\w+( , \w+)*", "size": f"{TRIPLE} , {TRIPLE}", "color": TRIPLE,
           "model": rf"{{ {STRING} : \w+( , {STRING} : \w+)* }}"}


@dataclass
class Class:
    kind: str
    keys: dict[str, set[str]] = field(default_factory=dict)  # with their choices or flags


class Reader:
    def __init__(self, text: str) -> None:
        found = re.findall(rf"{STRING}|//.*|[()\[\]:,=]|[^\s()\[\]:,=]+", text)
        self.tokens: list[str] = [token for token in found if token[:2] != "//"]

    def accept(self, pattern: str) -> str:
        return self.tokens.pop(0) if self.tokens and re.fullmatch(pattern, self.tokens[0]) else ""

    def expect(self, pattern: str) -> str:
        if token := self.accept(pattern):
            return token
        raise ValueError(f"expected {pattern} at {' '.join(self.tokens[:12])}")

    def read_list(self, *patterns: str) -> set[str]:
        """Each row is a value, a caption, and then perhaps more fields."""
        self.expect("=")
        self.expect(r"\[")
        values = set()
        while not self.accept(r"\]"):
            values.add(self.expect(patterns[0]).strip('"'))
            self.expect(":")
            self.expect(STRING)
            for pattern in patterns[1:]:
                if self.accept(":"):
                    self.expect(pattern)
        return values

    def read_key(self) -> set[str]:
        self.expect(r"\(")
        kind = self.expect("|".join([*DEFAULTS, "flags"]))
        self.expect(r"\)")
        if kind == "flags":
            return self.read_list(INTEGER, "0", STRING)
        self.expect(":")
        self.expect(STRING)
        if self.accept(":") and self.tokens[0] != ":":
            self.expect(DEFAULTS[kind])
        if self.accept(":"):
            self.expect(STRING)
        return self.read_list(DEFAULTS[kind]) if kind == "choices" else set()

    def read_header(self, entry: Class, classes: dict[str, Class]) -> None:
        name = self.expect("base|color" if entry.kind == "@SolidClass" else "|".join(HEADERS))
        self.expect(r"\(")
        words = list(iter(lambda: self.accept(r"[^)].*"), ""))
        self.expect(r"\)")
        if not re.fullmatch(HEADERS[name], " ".join(words)):
            raise ValueError(f"{name}({' '.join(words)})")
        for base in words[::2] if name == "base" else []:
            for key, values in classes[base].keys.items():
                entry.keys.setdefault(key, set()).update(values)

    def read_class(self, classes: dict[str, Class]) -> None:
        entry = Class(self.expect("@(Base|Point|Solid)Class"))
        while not self.accept("="):
            self.read_header(entry, classes)
        if classes.setdefault(name := self.expect(r"\w+"), entry) is not entry:
            raise ValueError(f"{name} is defined twice")
        if self.accept(":"):
            self.expect(STRING)
        self.expect(r"\[")
        while not self.accept(r"\]"):
            entry.keys.setdefault(self.expect(r"\w+"), set()).update(self.read_key())


def read(text: str) -> dict[str, Class]:
    """The classes that an editor offers, each with all the keys that it inherits."""
    reader = Reader(text)
    classes: dict[str, Class] = {}
    while reader.tokens:
        reader.read_class(classes)
    return {name: entry for name, entry in classes.items() if entry.kind != "@BaseClass"}
