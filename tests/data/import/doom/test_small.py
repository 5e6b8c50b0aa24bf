"""Small Doom levels, through the real programs. Usage: test_small.py KINLAMP"""

import json
import os
import random
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap
from doom_files import art, corridor, moved, wad

PLAYER = Path(sys.argv[1]).resolve()
WIDTH, HEIGHT = 160, 120
FOCUS = 1.2 * WIDTH / 2  # pixels up, for each unit up at a depth of 1
USE = "hold use 0.01"
SHUT = {"ceiling": 0}


def colour_name(pixel):
    return {(1, 0, 0): "red", (0, 1, 0): "green", (0, 0, 1): "blue", (1, 1, 1): "white"}.get(
        tuple(int(channel > 128) for channel in pixel), "other")


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, *levels):
        (self.folder / "a.wad").write_bytes(wad(sum(levels, []) + art(), b"IWAD"))

    def run_player(self, *arguments):
        return subprocess.run([PLAYER, *arguments], cwd=self.folder, capture_output=True, text=True,
                              env=os.environ | {"XDG_CACHE_HOME": str(self.folder)}, timeout=120)

    def succeed(self, *arguments):
        done = self.run_player(*arguments)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def shoot(self, commands, *more):
        self.said = self.succeed("shot", "a.wad", "-o", "a.ppm", "--size", f"{WIDTH}x{HEIGHT}",
                                 "--fov", "90", "--do", commands, *more)
        return (self.folder / "a.ppm").read_bytes()[-3 * WIDTH * HEIGHT:]

    def pixel(self, frame, depth, height):
        """What is straight ahead of an eye 41 high."""
        row = int(HEIGHT / 2 - FOCUS * (height - 41) / depth)
        return frame[3 * (row * WIDTH + WIDTH // 2):][:3]

    def colours(self, heights, commands="view unlit", depth=112):
        frame = self.shoot(f"goto 16 0 41 0 0; {commands}")
        return [colour_name(self.pixel(frame, depth, height)) for height in heights]

    def walk(self, rooms, commands, things=()):
        """Gives the eye's X and the height of the feet."""
        self.write(corridor(rooms, things))
        self.shoot(commands + "; pose")
        x, _, z, *_ = map(float, self.said.split())
        return round(x), round(z - 41)


class Textures(Case):
    def test_a_wall_hangs_from_the_ceiling_unless_it_is_unpegged(self):
        for room, wanted in [({}, ["red", "green"]), ({"flags": 16}, ["blue", "white"]),
                             ({"down": 16}, ["green", "blue"]), ({"down": -16}, ["white", "red"])]:
            self.write(corridor([room | {"ceiling": 96}]))
            self.assertEqual(self.colours([88, 72]), wanted, room)

    def test_steps_and_lintels_are_pegged_to_the_far_sector_unless_unpegged(self):
        far = {"floor": 32, "ceiling": 64}
        for flags, wanted in [(0, ["red", "white"]), (8, ["red", "blue"]),
                              (16, ["green", "white"])]:
            self.write(corridor([{"ceiling": 112, "flags": flags}, far]))
            self.assertEqual(self.colours([24, 72]), wanted, flags)

    def test_a_middle_texture_is_seen_through_and_shown_once(self):
        self.write(corridor([{"middle": "BARS", "flags": 16}, {"middle": "SKY1"}]))
        self.assertEqual(self.colours([28, 48, 72]), ["green", "blue", "blue"])

    def test_a_switch_shows_its_other_texture_for_good_or_for_a_second(self):
        for line, at_last in (103, "green"), (61, "red"):
            self.write(corridor([{"line": line, "target": 1, "tag": 1, "middle": "SW1KNOB"}]))
            seen = [self.colours([41], f"view unlit; {commands}")[0]
                    for commands in ("wait 0.1", f"{USE}; wait 0.1", f"{USE}; wait 2")]
            self.assertEqual(seen, ["red", "green", at_last])

    def test_a_flat_goes_through_its_frames(self):
        self.write(corridor([{"flat": "NUKAGE1"}]))
        seen = [self.colours([0], f"view unlit; wait {time}", 100) for time in (0.1, 0.3, 0.5)]
        self.assertEqual(seen, [["green"], ["red"], ["green"]])

    def test_the_sky_has_no_wall_between_its_heights_and_goes_all_the_way_up(self):
        self.write(corridor([{"roof": "F_SKY1"}, {"roof": "F_SKY1", "ceiling": 64}]))
        self.assertEqual(self.colours([72, 88, 104]), ["blue"] * 3)
        self.assertEqual(self.colours([41], "view unlit; goto 64 0 41 0 90"), ["blue"])

    def test_a_decoration_faces_the_eye_and_bars_the_way(self):
        self.assertEqual(self.walk([{}, {}], "hold forward 2", [(128, 0, 0, 30)]), (96, 0))
        for pose in "64 0 41 0", "192 0 41 180", "128 -60 41 90":
            frame = self.shoot(f"goto {pose} 0")
            self.assertEqual(colour_name(self.pixel(frame, 64, 24)), "red")


class Light(Case):
    def floor(self, commands):
        return self.pixel(self.shoot(f"view light; {commands}"), 80, 0)

    def test_a_sector_has_a_lamp_of_its_own(self):
        self.write(corridor([{}, {"light": 128}]))
        dim = self.floor("wait 0")
        self.assertEqual(self.floor("lamp sector0 0"), dim)
        self.assertLess(self.floor("lamp sector1 0")[1], dim[1] * 0.75)
        self.assertGreater(self.floor("goto 16 0 41 0 0")[1], dim[1] * 1.5)

    def test_a_flash_swings_down_to_its_darkest_neighbour(self):
        self.write(corridor([{"light": 128}, {"special": 3}]))
        on, off = self.floor("wait 0.05"), self.floor("wait 0.5")
        self.assertEqual(off, self.floor("goto 16 0 41 0 0"))
        self.assertGreater(on[1], off[1] * 1.5)

    def test_a_torch_gives_its_colour_but_not_through_a_shut_door(self):
        self.write(corridor([{"light": 0}, {"light": 0}], [(200, 40, 0, 44)]))
        red, _, blue = self.floor("goto 16 0 41 0 0")
        self.assertGreater(blue, red + 20)
        self.write(corridor([{"light": 0, "line": 1}, SHUT, {"light": 0}], [(280, 40, 0, 44)]))
        shut, ajar = (self.floor(f"goto 32 0 41 0 0; door ceiling1 {part}")[2] for part in (0, 100))
        self.assertGreater(ajar, shut + 20)


class Walking(Case):
    def test_the_body_has_dooms_size(self):
        for room, wanted in [({"floor": 24}, (240, 24)), ({"floor": 25}, (112, 0)),
                             ({"ceiling": 56}, (240, 0)), ({"ceiling": 55}, (112, 0)),
                             ({"floor": 24, "ceiling": 80}, (240, 24)),
                             ({"floor": -24, "ceiling": 56}, (240, -24))]:
            self.assertEqual(self.walk([{}, room], "hold forward 2"), wanted, room)
        self.assertEqual(self.walk([{"flags": 1}, {}], "hold forward 2"), (112, 0))

    def test_a_door_opens_to_use_even_if_locked_and_shuts_again(self):
        for line in 1, 26:
            rooms = [{"line": line}, SHUT, {}]
            self.assertEqual(self.walk(rooms, "hold forward 3"), (112, 0))
            self.assertEqual(self.walk(rooms, f"{USE}; hold forward 3"), (368, 0))
            self.assertEqual(self.walk(rooms, f"{USE}; wait 9; hold forward 3"), (112, 0))

    def test_a_lift_comes_down_and_carries_the_player_up(self):
        rooms = [{"line": 62, "target": 1}, {"floor": 64, "tag": 1}]
        self.assertEqual(self.walk(rooms, f"{USE}; hold forward 2"), (240, 0))
        self.assertEqual(self.walk(rooms, f"{USE}; hold forward 5"), (240, 64))

    def test_a_crossed_line_raises_a_floor_to_the_next(self):
        rooms = [{"line": 119, "target": 1}, {}, {"floor": -64, "tag": 1}, {"floor": 16}]
        self.assertEqual(self.walk(rooms, "hold forward 0.5; wait 3; hold forward 3"), (496, 16))

    def test_stairs_rise_for_as_long_as_the_flat_is_the_same(self):
        rooms = [{"line": 127, "target": 1}, {"tag": 1}, {}, {}, {"flat": "NUKAGE1", "floor": 80}]
        self.assertEqual(self.walk(rooms, f"{USE}; hold forward 4"), (496, 48))

    def test_a_teleporter_works_from_its_front(self):
        rooms = [{"line": 97, "target": 1}, {}, SHUT, {"floor": 32, "tag": 1}]
        spot = [(448, 0, 0, 14)]
        self.assertEqual(self.walk(rooms, "hold forward 2", spot), (496, 32))
        self.assertEqual(self.walk(rooms, "goto 192 0 41 0 0; hold back 2", spot), (16, 0))

    def test_exits_lead_to_the_next_level_or_the_secret_one(self):
        for level, line, after in [("E1M1", 11, "E1M2"), ("E1M3", 51, "E1M9"), ("E1M9", 11, "E1M4"),
                                   ("E1M8", 11, "E2M1"), ("MAP09", 11, "MAP10"),
                                   ("MAP15", 51, "MAP31"), ("MAP31", 51, "MAP32"),
                                   ("MAP31", 11, "MAP16")]:
            self.write(corridor([{"line": line}], name=level),
                       corridor([{"floor": 16}], name=after))
            self.shoot(f"{USE}; pose")
            self.assertEqual(self.said.split()[2], "57", after)


class Files(Case):
    def refuse(self, data, *words):
        (self.folder / "a.wad").write_bytes(data)
        done = self.run_player("info", "a.wad")
        self.assertEqual((done.returncode, done.stderr.count("\n")), (1, 1), done.stderr)
        for word in "a.wad", *words:
            self.assertIn(word, done.stderr)

    def test_the_first_level_opens_unless_another_is_named(self):
        self.write(corridor([{}], name="MAP07"), corridor([{}], name="MAP03"))
        for more, title in ([], "MAP07"), (["--map", "map03"], "MAP03"):
            info = json.loads(self.succeed("info", "a.wad", "--json", *more))
            self.assertEqual(info["title"], title)
        self.assertIn("MAP07, MAP03", self.run_player("info", "a.wad", "--map", "E1M1").stderr)

    def test_a_pwad_lies_over_an_iwad_that_is_named_or_beside_it(self):
        self.write(corridor([{}]))
        whole = self.shoot("wait 0")
        (self.folder / "a.wad").write_bytes(wad(corridor([{}])))
        (self.folder / "base.wad").write_bytes(wad(art(), b"IWAD"))
        self.assertEqual(self.shoot("wait 0", "--iwad", "base.wad"), whole)
        (self.folder / "base.wad").rename(self.folder / "DOOM2.WAD")
        self.assertEqual(self.shoot("wait 0"), whole)
        flat = [("FF_START", b""), ("FLAT", bytes([1]) * 4096), ("FF_END", b"")]
        (self.folder / "a.wad").write_bytes(wad(corridor([{}]) + flat))
        self.assertEqual(self.colours([0], depth=100), ["red"])

    def test_other_formats_are_named(self):
        self.refuse(wad(corridor([{}]) + [("BEHAVIOR", b"")]), "MAP01", "Hexen")
        self.refuse(wad([("MAP01", b""), ("TEXTMAP", b"x"), ("ENDMAP", b"")]), "MAP01", "UDMF")
        self.refuse(b"WAD2" + bytes(8), "only textures")

    def test_damage_and_excess_are_refused(self):
        def with_lump(name, data):
            return wad(list((dict(corridor([{}]) + art()) | {name: data}).items()), b"IWAD")

        self.refuse(with_lump("THINGS", b"")[:-1], "cut short")
        self.refuse(wad(art(), b"IWAD"), "no levels")
        self.refuse(with_lump("PLAYPAL", b""), "--iwad")
        self.refuse(with_lump("VERTEXES", bytes(4)), "vertex is missing")
        self.refuse(with_lump("VERTEXES", struct.pack("<4h", 20000, 0, -20000, 0) * 2), "across")
        self.refuse(with_lump("SECTORS", b""), "no walls")
        self.refuse(with_lump("THINGS", bytes(10 << 16)), "65535")

    def test_crooked_and_unclosed_sectors_are_still_sealed(self):
        chance = random.Random(8)
        for _ in range(20):
            lumps = dict(corridor([{"floor": chance.randrange(24)} for _ in range(6)]))
            lumps["VERTEXES"] = b"".join(
                struct.pack("<2h", x + chance.randint(-60, 60), y + chance.randint(-40, 40))
                for x, y in struct.iter_unpack("<2h", lumps["VERTEXES"]))
            lost = 14 * chance.randrange(3, 18)
            lumps["LINEDEFS"] = lumps["LINEDEFS"][:lost] + lumps["LINEDEFS"][lost + 14:]
            self.write(list(lumps.items()))
            self.assertTrue(json.loads(self.run_player("info", "a.wad", "--json").stdout)["sealed"])


class Warnings(Case):
    def warnings(self, level, **lumps):
        """`lumps` replace those of the level and the art, or follow them."""
        whole = dict(level + art()) | lumps
        (self.folder / "a.wad").write_bytes(wad(list(whole.items()), b"IWAD"))
        done = self.run_player("bake", "a.wad", "-o", "a.kin")
        self.assertEqual(done.returncode, 0, done.stderr)
        return [line.partition("a.wad: MAP01")[2] for line in done.stderr.splitlines()]

    def assert_warns(self, patterns, level, **lumps):
        warnings = self.warnings(level, **lumps)
        self.assertEqual(len(warnings), len(patterns), warnings)
        for warning, pattern in zip(warnings, patterns):
            self.assertRegex(warning, pattern)

    def picture(self, commands="view unlit"):
        self.run_player("shot", "a.kin", "-o", "a.ppm", "--size", f"{WIDTH}x{HEIGHT}", "--fov",
                        "90", "--do", commands).check_returncode()
        return (self.folder / "a.ppm").read_bytes()[-3 * WIDTH * HEIGHT:]

    def test_what_concerns_only_the_games_rules_is_no_cause(self):
        rooms = [{"line": 126, "special": 9}, {"special": 7 + 128, "flags": 0xFE00}, {}]
        things = [(32, 0, 0, kind) for kind in (2, 5, 11, 3001, 2011, 14101, 32000)]
        self.assert_warns([], corridor(rooms, things), DEHACKED=b"\nThing 12\nHit points = 1\n",
                          UMAPINFO=b'map MAP010 { next = "MAP01" }', D_RUNNIN=b"MUS")

    def test_types_are_named_with_their_first_record_and_their_count(self):
        rooms = [{}, {"line": 242}, {"line": 242, "special": 10}, {"line": 0x3C03, "flags": 0x2000},
                 {"line": 62}]
        self.assert_warns(
            [r"^, linedef 3: line type 242 \(Boom's deep water\) does nothing \(2 times\)$",
             "linedef 9: MBF21's flag", "linedef 9: line type 15363 .*generalised door",
             "sector 2: sector type 10", "linedef 12: line type 62 has no tag",
             "thing 1: thing type 7777 is not known", "thing 2: .*sprite COL2 is missing",
             "thing 3: a decoration in no sector"],
            corridor(rooms, [(32, 0, 0, 7777), (32, 0, 0, 31), (32, 999, 0, 30)]))

    def test_lumps_that_change_the_picture_are_named(self):
        lumps = {"ANIMATED": b"\xff", "SWITCHES": bytes(20), "UMAPINFO": b"// x\r\n Map map01\r\n{",
                 "EMAPINFO": b"[MAP01]", "DEHACKED": b"\nThing 112 (Lamp)\n", "TX_START": b""}
        self.assert_warns([f"the lump {name} is not read" for name in lumps], corridor([{}]),
                          **lumps)

    def test_a_special_that_is_done_in_part_says_which_part_is_not(self):
        for line, far, wanted in [(20, {"flat": "NUKAGE1"}, ["linedef 0: .*not change the flat"]),
                                  (20, {}, []), (69, {"floor": -8}, ["raises its floor once"]),
                                  (69, {}, []), (138, {"light": 0}, ["sector 1: .*only 8 times"]),
                                  (138, {"light": 160}, [])]:
            rooms = [{"line": line, "target": 1}, far | {"tag": 1}, {"floor": 16}]
            self.assert_warns(wanted, corridor(rooms))

    def test_a_special_with_no_sector_to_act_on_is_named(self):
        self.assert_warns(["linedef 0: line type 62 has a tag that no sector has",
                           "linedef 3: line type 1 has no sector behind it"],
                          corridor([{"line": 62, "target": 7}, {"line": 1, "tag": 8}]))

    def test_booms_colour_tables_are_not_taken_for_textures(self):
        def seen(line, middle):
            self.assert_warns([f"line type {line} "],
                              corridor([{"line": line, "middle": middle}, {}]))
            return self.picture()

        for line, table in [(242, "WATERMAP"), (260, "TRANMAP")]:
            self.assertEqual(seen(line, table), seen(line, "-"))
            self.assertNotEqual(seen(line, "BARS"), seen(line, "-"))

    def test_each_missing_texture_is_named(self):
        self.assert_warns(["linedef 3: the texture GONE is missing",
                           r"sector 0: the flat LOST is missing.*\(2 times\)"],
                          corridor([{"flat": "LOST"}, {"middle": "GONE", "flat": "LOST"}]))

    def test_a_check_stands_in_for_a_patch_that_cannot_be_drawn(self):
        png = b"\x89PNG\r\n\x1a\n" + bytes(4096)
        for patch, cause in [(b"", "is missing"), (png, "is a PNG"), (bytes(9), "is damaged"),
                             (dict(art())["BANDS"][:-9], "is damaged")]:
            self.assert_warns([f"linedef 0: the patch BANDS of the texture BANDS {cause}"],
                              corridor([{}]), BANDS=patch)
            self.assertGreater(min(self.pixel(self.picture(), 64, 48)), 50)
        self.assert_warns(["sector 0: the flat FLAT is a PNG"], corridor([{}]), FLAT=png)

    def test_broken_lines_and_sectors_are_named(self):
        level = corridor([{}, {}])
        lines = dict(level)["LINEDEFS"]
        self.assert_warns(["LINEDEFS ends inside a record"], level, LINEDEFS=lines + bytes(3))
        self.assert_warns(["linedef 0: a line whose back has no sector"], level,
                          LINEDEFS=lines[:12] + struct.pack("<H", 99) + lines[14:])
        self.assert_warns(["linedef 1: a line with no sector in front", "sector 0: .*not enclose",
                           "no player start inside a sector"], level,
                          LINEDEFS=lines[:24] + struct.pack("<H", 99) + lines[26:])

    def test_a_level_that_lies_far_out_is_moved_and_looks_the_same(self):
        level = corridor([{"flat": "NUKAGE1"}, {"floor": 16}], [(192, 0, 0, 30)])
        self.assert_warns([], level)
        near = self.picture()
        for shift, wanted in [((20032, 0, 0), "-20160 0 0"), ((64, -32000, 0), "0 32000 0"),
                              ((0, 0, 9600), "0 0 -9600")]:
            self.assert_warns([f"moved by {wanted}$"], moved(level, *shift))
            self.assertEqual(self.picture(), near)

    def test_a_level_that_fits_stays_where_it_is(self):
        self.write(moved(corridor([{}]), 15000 - 128, 0, 5000 - 128))
        self.shoot("pose")
        self.assertEqual(self.said.split()[:3], ["14936", "0", "4913"])
        self.assert_warns(["sector 1: a height past the limit"], corridor([{}, {"ceiling": 32767}]))


tap.main(sys.argv[2:])
