"""Compiled levels, archives, loose textures and leaks, through the real program.

Usage: test_compiled.py KINLAMP
"""

import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap
from quake_files import box, entity, pak, room, texture, wad
from tiny_bsp import AIR, SKY, WATER, Block, bsp, walls

KINLAMP = Path(sys.argv[1]).resolve()
SIZE = 256, 128, 128
TEXTURES = [texture("wall", 32, 32, [8, 40]), texture("{bars", 16, 16, [255, 250]),
            texture("*water", 16, 16, [35, 45]), texture("sky1", 32, 16, [0, 40])]
START = entity("info_player_start", origin="32 64 24")
LAMP = entity("light", origin="64 64 100")
PLAIN = entity("worldspawn") + START + LAMP


def level(entities=PLAIN, blocks=(), **options):
    return bsp(entities, [walls(SIZE) + list(blocks)], TEXTURES, **options)


def titled(title):
    return level(entity("worldspawn", message=title) + START + LAMP)


def source(*brushes, **keys):
    return entity("worldspawn", *(brushes or room(SIZE)), **keys) + START + LAMP


def tga(width, height, colour_at):
    pixels = b"".join(bytes(colour_at(x)[::-1]) for x in range(width)) * height
    return struct.pack("<2xB9x2H2B", 2, width, height, 24, 0) + pixels


class Workspace(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def kinlamp(self, *arguments, status=0, **options):
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")}
        done = subprocess.run([KINLAMP, *arguments], env=environment, cwd=self.folder,
                              capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        self.said = done.stderr
        return done.stdout

    def info(self, *arguments):
        return json.loads(self.kinlamp("info", "--json", *arguments))

    def shot(self, path, commands="view unlit", *arguments):
        """Rows of 64 pixels, each red, green and blue."""
        self.kinlamp("shot", path, "--size", "64x48", "--do", commands, "-o", "a.ppm", *arguments)
        data = (self.folder / "a.ppm").read_bytes()[-64 * 48 * 3:]
        return [tuple(data[i:i + 3]) for i in range(0, len(data), 3)]

    def middle(self, *arguments):
        return self.shot(*arguments)[24 * 64 + 32]

    def assert_near(self, colour, wanted):
        self.assertLess(max(abs(a - b) for a, b in zip(colour, wanted)), 12, (colour, wanted))

    def assert_refused(self, path, cause, *arguments, **options):
        self.kinlamp("info", path, *arguments, status=1, **options)
        self.assertRegex(self.said, rf"\Akinlamp: .*{Path(path).name}.*{cause}.*\n\Z")


class Compiled(Workspace):
    def test_both_widths_look_like_the_map(self):
        self.write("a.wad", wad(TEXTURES))
        ceiling = Block((0, 0, 112), (256, 128, 128), 3, SKY)
        blocks = [ceiling, Block((160, 0, 0), (168, 64, 64), 1),
                  Block((96, 80, 0), (128, 128, 16), 2, WATER)]
        names = "wall", "{bars", "*water", "sky1"
        text = source(*room(SIZE), *(box(b.low, b.high, names[b.texture]) for b in blocks),
                      wad="a.wad")
        narrow = self.shot(self.write("a.bsp", level(blocks=blocks)))
        self.assertEqual(self.said, "")
        self.assertEqual(self.shot(self.write("b.BSP", level(blocks=blocks, wide=True))), narrow)
        wanted = self.shot(self.write("a.map", text))
        unlike = [a for a, b in zip(narrow, wanted) if max(abs(x - y) for x, y in zip(a, b)) > 12]
        self.assertLess(len(unlike), len(wanted) * 0.03)

    def test_a_clip_brush_is_felt_and_an_illusion_is_only_seen(self):
        empty = self.shot(self.write("a.bsp", level()))
        for block, stop, is_seen in ((Block((128, 0, 0), (144, 128, 128), None), 112, False),
                                     (Block((128, 0, 0), (144, 128, 128), 0, AIR), 240, True)):
            path = self.write("a.bsp", level(blocks=[block]))
            pose = self.kinlamp("shot", path, "--size", "8x8", "-o", "a.ppm",
                                "--do", "hold forward 3; pose")
            self.assertAlmostEqual(float(pose.split()[0]), stop, delta=0.2)
            self.assertEqual(self.shot(path) != empty, is_seen)

    def test_a_model_is_a_mover_at_its_origin(self):
        door = entity("func_door", model="*1", origin="100 0 0", angle=-1, targetname="gate")
        models = [walls(SIZE), [Block((0, 0, 0), (8, 128, 99))]]
        path = self.write("a.bsp", bsp(PLAIN + door, models, TEXTURES))
        for percent, stop in (0, 84), (100, 240):
            pose = self.kinlamp("shot", path, "--size", "8x8", "-o", "a.ppm",
                                "--do", f"door gate {percent}; hold forward 3; pose")
            self.assertAlmostEqual(float(pose.split()[0]), stop, delta=0.2)

    def test_a_texture_that_is_not_inside_is_looked_for_outside(self):
        self.info(self.write("a.bsp", bsp(PLAIN, [walls(SIZE)], [None])))
        self.assertRegex(self.said, r"\A.*warning: .*stand-in: #0\n\Z")
        self.write("textures/wall.tga", tga(16, 16, lambda _: (0, 200, 0)))
        name_alone = struct.pack("<16s6I", b"WALL", 16, 16, 0, 0, 0, 0)
        path = self.write("maps/b.bsp", bsp(PLAIN, [walls(SIZE)], [name_alone]))
        self.assert_near(self.middle(path), (0, 200, 0))

    def test_an_animation_needs_only_the_frames_inside(self):
        frames = [texture("+0lamp", 16, 16, [0]), texture("+1lamp", 16, 16, [254])]
        entities = entity("worldspawn", wad="absent.wad") + START + LAMP
        path = self.write("a.bsp", bsp(entities, [walls(SIZE)], frames))
        self.assert_near(self.middle(path), (0, 0, 0))
        self.assertEqual(self.said, "")
        self.assert_near(self.middle(path, "view unlit; wait 0.3"), (255, 255, 255))

    def test_stored_light_is_used_only_if_the_lamps_are_lost(self):
        def light(style, point):
            return 100 * (point[1] > 64 if style == 0 else point[1] < 48)

        def sides(commands):
            pixels = self.shot(path, "view light; " + commands)
            return [pixels[24 * 64 + x][1] > 80 for x in (26, 38)]

        switched = entity("light", origin="9 9 9", targetname="right", style=32, spawnflags=1)
        entities = entity("worldspawn") + START + switched
        path = self.write("a.bsp", level(entities, styles=[0, 32], light=light))
        self.assertEqual(sides(""), [True, False])
        self.assertEqual(sides("lamp right 100"), [True, True])
        self.assertEqual(sides("lamp all 0"), [False, False])
        path = self.write("b.bsp", level(styles=[0], light=light))
        relit = self.shot(path, "view light")
        self.assertEqual(relit, self.shot(self.write("c.bsp", level()), "view light"))

    def test_a_lit_file_colours_stored_light(self):
        compiled = level(entity("worldspawn") + START, styles=[0], light=lambda *_: 100)
        count = struct.unpack_from("<I", compiled, 8 + 8 * 8)[0]
        colours = b"QLIT\1\0\0\0" + bytes([110, 50, 0]) * count
        path = self.write("a.bsp", compiled)
        self.assertLess(max(grey := self.middle(path, "view light")) - min(grey), 12)
        self.write("A.LIT", colours)
        red, green, blue = self.middle(path, "view light")
        self.assertTrue(red > green + 30 > blue + 60, (red, green, blue))
        archive = self.write("a.pak", pak({"maps/a.bsp": compiled, "maps/a.lit": colours}))
        self.assertEqual(self.middle(archive, "view light"), (red, green, blue))
        self.write("A.LIT", colours[:-3])
        self.assertEqual(self.middle(path, "view light"), grey)
        self.assertIn("does not match", self.said)


class Archives(Workspace):
    def test_levels_are_listed_and_chosen(self):
        files = {"maps/e1m10.bsp": titled("Ten"), "MAPS\\E1M2.BSP": titled("Two"),
                 "maps/b_shell0.bsp": b"x", "sound/a.wav": b"x"}
        path = self.write("a.pak", pak(files))
        self.assertEqual(self.info(path)["levels"], ["e1m2", "e1m10"])
        self.assertEqual(self.info(path)["title"], "Ten")
        for name in "e1m2", "E1M2", "maps/e1m2.bsp":
            self.assertEqual(self.info(path, "--map", name)["title"], "Two")
        self.assert_refused(path, "no level e9; give --map one of e1m10, e1m2", "--map", "e9")
        self.write("a.pak", pak({**files, "maps/start.bsp": titled("Start")}))
        self.assertEqual(self.info(path)["title"], "Start")
        self.assert_refused(self.write("b.pak", pak({"a": b"a"})), "no levels")
        self.assert_refused(self.write("a.bsp", level()), "leave out --map", "--map", "a")

    def test_its_palette_is_used(self):
        files = {"maps/a.bsp": level(), "gfx/palette.lmp": bytes([0, 0, 200]) * 256}
        self.assert_near(self.middle(self.write("a.pak", pak(files))), (0, 0, 200))

    def test_no_name_in_it_leads_out_of_the_cache(self):
        leaking = bsp(PLAIN, [walls(SIZE)[:5]], TEXTURES)
        names = ["../../../out", f"{self.folder}/out"[:45], "\x1b[2Jout"]
        path = self.write("in/a.pak", pak({f"maps/{name}.bsp": leaking for name in names}))
        for name in names:
            self.assertNotIn("\x1b", self.kinlamp("info", path, "--map", name) + self.said)
        written = [file for file in self.folder.rglob("*") if file.is_file() and file != path]
        self.assertEqual({file.parent for file in written}, {self.folder / "cache/kinlamp"})
        self.assertEqual({file.name[:6] for file in written}, {"a.pak-"})


class Textures(Workspace):
    def test_wad3_has_a_palette_for_each_texture_and_nothing_glows(self):
        self.write("a.wad", wad([texture("WALL", 16, 16, [250], bytes([200, 0, 90]) * 256)], 3))
        path = self.write("a.map", source(wad="a.wad"))
        self.assert_near(self.middle(path), (200, 0, 90))
        self.assertLess(self.middle(path, "lamp all 0")[0], 200 / 5)

    def test_images_are_found_where_editors_keep_them(self):
        image = tga(20, 12, lambda _: (0, 200, 0))
        for number, (place, keys, arguments) in enumerate([
            ("Textures/WALL.TGA", {}, []), ("maps/wall.tga", {}, []),
            ("maps/a/textures/wall.tga", {}, []),
            ("mod/textures/wall.tga", {"_tb_mod": "id1;mod"}, []),
            ("textures/base/wall.tga", {"_tb_textures": "textures/base"}, []),
            ("far/away/wall.tga", {}, ["--wad-path", "5/far/away"]),
        ]):
            path = self.write(f"{number}/maps/a.map", source(**keys))
            self.shot(path, "", *arguments)
            self.assertIn("stand-in: wall", self.said)
            self.write(f"{number}/{place}", image)
            self.assert_near(self.middle(path, "view unlit", *arguments), (0, 200, 0))

    def test_an_image_of_any_size_is_a_texel_a_unit(self):
        for width in 50, 5000:
            self.write("textures/base/wall.tga",
                       tga(width, 3, lambda x: (200, 0, 0) if x % 50 < 25 else (0, 0, 200)))
            path = self.write("a.map", source().replace(" wall ", " base/wall "))
            for y, colour in (62, (200, 0, 0)), (87, (0, 0, 200)), (112, (200, 0, 0)):
                self.assert_near(self.middle(path, f"view unlit; goto 230 {y} 60"), colour)

    def test_textures_past_the_limit_are_reduced_and_keep_their_size_in_the_world(self):
        names = ["wall", *(f"t{number}" for number in range(15))]
        self.write("a.wad", wad([texture(name, 2048, 2048, [251, 244] * 32) for name in names]))
        crumbs = [box((8 * i, 0, 0), (8 * i + 4, 4, 4), name) for i, name in enumerate(names)]
        path = self.write("a.map", source(*room(SIZE), *crumbs, wad="a.wad"))
        for y, colour in (80, (255, 0, 0)), (112, (127, 191, 255)):
            self.assert_near(self.middle(path, f"view unlit; goto 230 {y} 60"), colour)
        self.assertRegex(self.said, r"\A.*than 1024x1024 are reduced: wall, t0, .* and 8 more\n\Z")


class Inputs(Workspace):
    def test_the_cache_records_every_file_that_a_level_reads(self):
        image = tga(8, 8, lambda x: (x, x, x))
        brushes = *room(SIZE), box((0, 0, 0), (8, 8, 8), "loose"), box((9, 0, 0), (17, 8, 8), "far")
        levels = {"a.map": source(*brushes, wad="named.wad")
                  + entity("misc_external_map", _external_map="prefab.map", origin="99 9 9")
                  + entity("misc_model", model="model.obj", shading="mirror",
                           environment="ball.tga")
                  + entity("misc_terrain", model="heights.tga", texture="ground.tga", spacing=4),
                  "a.bsp": level(entity("worldspawn") + START, styles=[0], light=lambda *_: 100)}
        count = struct.unpack_from("<I", levels["a.bsp"], 8 + 8 * 8)[0]
        parts = {"a.map": {"named.wad": wad(TEXTURES), "gfx/palette.lmp": bytes(range(256)) * 3,
                           "more/unnamed.wad": wad([texture("far", 16, 16, [9])]),
                           "prefab.map": entity("worldspawn", box((0, 0, 0), (8, 8, 8))),
                           "model.obj": "mtllib paint.mtl\nusemtl m\nv 0 0 0\nv 9 0 0\nv 0 9 0\n"
                                        "vt 0 0\nf 1/1 2/1 3/1\n",
                           "paint.mtl": "newmtl m\nmap_Kd skin.tga\nmap_d mask.tga\n",
                           **{f"{name}.tga": image for name in (
                               "textures/loose", "ball", "heights", "ground", "skin", "mask")}},
                 "a.bsp": {"a.lit": b"QLIT\1\0\0\0" + bytes(3 * count)}}
        for name, contents in levels.items():
            paths = [self.write(*part) for part in [(name, contents), *parts[name].items()]]
            self.kinlamp("info", name, "--wad-path", "more")
            self.assertEqual(self.said, "")
            entry, = self.folder.glob("cache/kinlamp/*.kin")
            recorded = entry.read_bytes().replace(b"/./", b"/")
            self.assertEqual([path for path in paths if bytes(path) + b"\0" not in recorded], [])
            entry.unlink()


class Leaks(Workspace):
    def setUp(self):
        super().setUp()
        roof = [box((0, 0, 128), (200, 128, 144)), box((200, 16, 128), (256, 128, 144))]
        self.write("a.map", source(*room(SIZE)[:5], *roof))

    def test_the_point_file_leads_through_the_gap(self):
        self.kinlamp("bake", "a.map", "-o", "a.kin")
        self.assertRegex(self.said, "leaks: .*\n.* point file a.pts\n")
        lines = (self.folder / "a.pts").read_text().splitlines()
        points = [[float(number) for number in line.split()] for line in lines]
        self.assertEqual(points[0], [32, 64, 46])
        below, above = next(pair for pair in zip(points, points[1:]) if pair[1][2] > 136)
        share = (136 - below[2]) / (above[2] - below[2])
        x, y = (below[i] + share * (above[i] - below[i]) for i in range(2))
        self.assertTrue(200 < x < 256 and 0 < y < 16, (x, y))
        self.assertGreater(max(map(abs, points[-1])), 300)


class Limits(Workspace):
    def cap_memory(self):
        if b"__asan_init" not in KINLAMP.read_bytes():  # that sanitizer maps terabytes
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    def test_huge_claims_are_refused_in_little_memory(self):
        def edited(data, offset, number):
            return data[:offset] + struct.pack("<I", number) + data[offset + 4:]

        good, archive = level(), pak({"maps/a.bsp": level()})
        nodes, vertices, faces = (struct.unpack_from("<I", good, 4 + 8 * i)[0] for i in (5, 3, 7))
        for name, data, cause in [
            *(("a.bsp", edited(good, 8 + 8 * lump, 0xFFFFFFF0), "cut off") for lump in range(15)),
            ("a.bsp", edited(good, 0, 30), "BSP29 or BSP2"),
            ("a.bsp", edited(good, nodes + 4, 0), "endless"),
            ("a.bsp", edited(good, vertices, 0x7F000000), "limit of 16000"),
            ("a.bsp", edited(good, faces + 8, 0xFFFFFFFF), "garbled"),
            ("a.pak", edited(archive, 8, 0xFFFFFFC0), "limit of 65536"),
            ("a.pak", edited(archive, len(archive) - 4, 0xFFFFFFFF), "cut off"),
        ]:
            self.assert_refused(self.write(name, data), cause, preexec_fn=self.cap_memory)
        side = "(0 0 0)(0 1 0)(0 0 1) a 0 0 0 1 1\n"
        for text, cause in (("{" + ("{" + side * 125 + "}") * 8001 + "}", "1000000 sides"),
                            (("{" + '"a" "b"\n' * 1000 + "}") * 1001, "1000000 keys"),
                            (source() + LAMP * 30000, "30000 lamps")):
            self.write("wall.tga", tga(8, 8, lambda _: (0, 0, 0)))
            self.assert_refused(self.write("a.map", text), cause, preexec_fn=self.cap_memory)
        for name in "a.map", "a.bsp", "a.pak", "a.kin":
            os.truncate(self.write(name, b""), 3 << 30)
            self.assert_refused(name, "limit of 512 MB", preexec_fn=self.cap_memory)

    def test_a_huge_texture_costs_only_itself(self):
        huge = struct.pack("<16s6I", b"wall", 1 << 30, 1 << 30, 40, 40, 40, 40)
        for name, data, cause in (
                ("a.wad", b"WAD2" + struct.pack("<2I", 0xFFFFFFFF, 12), "limit of 65536"),
                ("a.wad", wad([huge]), "1 to 4096 texels"),
                ("wall.tga", struct.pack("<2xB9x2H2B", 2, 65535, 65535, 24, 0), "limit of 8192")):
            self.write("a.wad", wad([]))
            self.write(name, data)
            self.kinlamp("info", self.write("a.map", source(wad="a.wad")), "--threads", "1",
                         preexec_fn=self.cap_memory)
            self.assertIn(cause, self.said)


tap.main(sys.argv[2:])
