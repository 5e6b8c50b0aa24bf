"""test_trenchbroom.py KINLAMP PALETTE: the editor's files agree with its formats and with us."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from string import Template

from PIL import Image

import fgd
import tap

KINLAMP, PALETTE = (Path(name).resolve() for name in sys.argv[1:])
ROOT = Path(__file__).resolve().parents[2]
GAME = ROOT / "app/package/trenchbroom"
CONFIG = json.loads((GAME / "GameConfig.cfg").read_text())
CLASSES = fgd.read((GAME / CONFIG["entities"]["definitions"][0]).read_text())
KEYS = {key for entry in CLASSES.values() for key in entry.keys}

EDITORS_OWN = re.compile("classname|origin|mapversion|_comment|_tb_.*")
OTHER_SPELLINGS = {"_anglesense", "_fog", "_light", "_mincolor", "_sun_color", "_sunlight_color2",
                   "_sunlight_color3", "_sunlight_mangle", "_wad", "wateralpha"}
ONLY_FOR_QUAKE = {"func_episodegate", "item_", "weapon_", "testplayerstart", "info_notnull",
                  "misc_teleporttrain", "monster_", "monster_boss", "trigger_onlyregistered"}
NOT_ABOUT_ENTITIES = {"aaatrigger", "clip", "hint", "hintskip", "lava", "null", "skip", "sky",
                      "slime", "tele", "abcdefghij", "large", "start", "textures", "xyz"}


def importers_words():
    """Every string of one word in the files that read entities."""
    texts = [path.read_text() for path in (ROOT / "data/import").rglob("*.c")]
    return {word for text in texts if re.search(r"\b(entity_(text|number|is)|quake_setting)", text)
            for word in re.findall(r'"([a-z_][a-z_0-9]+)"', text)}


def entities(text):
    for keys, brush in re.findall(r'(?m)^\{\n((?:".*\n)+)(?://.*\n)?(\{?)', text):
        yield dict(re.findall(r'"(.*?)" "(.*)"', keys)), bool(brush)


class Definitions(unittest.TestCase):
    def test_all_that_the_importers_read_is_defined(self):
        choices = {value for entry in CLASSES.values() for values in entry.keys.values()
                   for value in values}
        left = importers_words() - KEYS - choices
        left -= OTHER_SPELLINGS | ONLY_FOR_QUAKE | NOT_ABOUT_ENTITIES
        self.assertEqual({word for word in left if not EDITORS_OWN.fullmatch(word)
                          and not any(name.startswith(word) for name in CLASSES)}, set())

    def test_all_that_is_defined_is_read(self):
        words = importers_words()
        self.assertEqual(KEYS - words, set())
        families = tuple(word for word in words if word.endswith("_"))
        self.assertEqual({name for name in CLASSES if not name.startswith(families)} - words,
                         {"func_breakable", "func_detail_wall"})

    def test_the_bundled_level_uses_only_what_is_defined(self):
        text = (ROOT / "data/lighthouse/lighthouse.map").read_text()
        found = list(entities(text))
        self.assertEqual(len(found), text.count('"classname"'))
        for keys, has_brushes in found:
            with self.subTest(keys):
                entry = CLASSES[keys["classname"]]
                is_solid = has_brushes or keys["classname"] in ("worldspawn", "func_group")
                self.assertEqual(entry.kind, "@SolidClass" if is_solid else "@PointClass")
                for key in keys.keys() - filter(EDITORS_OWN.fullmatch, keys):
                    values = entry.keys[key]
                    if key == "spawnflags":
                        self.assertEqual(int(keys[key]) & ~sum(map(int, values)), 0)
                    elif values:
                        self.assertIn(keys[key], values)

    def test_the_reader_refuses_mistakes(self):
        fgd.read('@PointClass = a [ b(float) : "B" : "1" ]')
        for wrong in ['@PointClass = a [ b(float) : "B" : 1 ]', '@PointClass = a [ b(float) : "B"',
                      '@PointClass = a [ b(integer) : "B" : "1" ]',
                      "@SolidClass size(0 0 0, 1 1 1) = a []"]:
            self.assertRaises(ValueError, fgd.read, wrong)


class Game(unittest.TestCase):
    def test_the_configuration_has_what_the_editor_insists_on(self):
        self.assertEqual((CONFIG["version"], CONFIG["name"]), (9, "kinlamp"))
        self.assertEqual({entry["format"] for entry in CONFIG["fileformats"]},
                         {"Standard", "Valve"})
        self.assertEqual(CONFIG["filesystem"].keys(), {"searchpath", "packageformat"})
        self.assertLessEqual({"root", "extensions"}, CONFIG["materials"].keys())
        with Image.open(GAME / CONFIG["icon"]) as icon:
            self.assertEqual(icon.size, (32, 32))
        tags = CONFIG["tags"]["brush"] + CONFIG["tags"]["brushface"]
        self.assertEqual(len({tag["name"] for tag in tags}), len(tags))

    def test_the_palette_is_quakes(self):
        colours = PALETTE.read_bytes()
        self.assertEqual((len(colours), colours[:6], colours[-3:]),
                         (768, bytes([0, 0, 0, 15, 15, 15]), bytes([159, 91, 83])))


class Profiles(unittest.TestCase):
    """With no screen, a walk leaves a picture."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="my maps ")))
        self.map = Path(shutil.copy(ROOT / "tests/support/room.map", self.folder / "a room.map"))
        self.shared = {"MAP_BASE_NAME": self.map.stem, "GAME_DIR_PATH": self.folder}

    def profiles(self, name):
        config = json.loads((GAME / name).read_text())
        self.assertEqual(config["version"], 1)
        return {profile["name"]: profile for profile in config["profiles"]}

    def start(self, program, parameters, variables, folder):
        arguments = shlex.split(Template(parameters).substitute(variables))
        subprocess.run([program, *arguments], cwd=folder, check=True, stdin=subprocess.DEVNULL,
                       capture_output=True, start_new_session=True,
                       env={"PATH": f"{KINLAMP.parent}:{os.defpath}", "HOME": self.folder})

    def compile(self, name):
        profile = self.profiles("CompilationProfiles.cfg")[name]
        variables = {**self.shared, "MAP_FULL_NAME": self.map.name, "MAP_DIR_PATH": self.folder}
        for task in profile["tasks"]:
            self.assertEqual(task["type"], "tool")
            self.start(task["tool"], task["parameters"], variables,
                       Template(profile["workdir"]).substitute(variables))

    def test_walk(self):
        self.compile("Walk")
        self.assertTrue((self.folder / "kinlamp-1.png").exists())

    def test_bake(self):
        self.compile("Bake")
        self.assertTrue(self.map.with_suffix(".kin").exists())

    def test_launch_needs_none_of_the_variables_that_only_compiling_has(self):
        profile = self.profiles("GameEngineProfiles.cfg")["kinlamp"]
        (elsewhere := self.folder / "elsewhere").mkdir()
        self.start(profile["path"], profile["parameters"], self.shared, elsewhere)
        self.assertTrue((elsewhere / "kinlamp-1.png").exists())

    def test_a_leak_leaves_a_point_file_beside_the_map(self):
        self.map.write_text(re.sub(r"\{\n(\(.*\n)+\}\n", "", self.map.read_text(), count=1))
        self.compile("Bake")
        points = [tuple(map(float, line.split()))
                  for line in self.map.with_suffix(".pts").read_text().splitlines()]
        self.assertEqual({len(point) for point in points}, {3})
        self.assertGreaterEqual(len(set(points)), 2)


tap.main()
