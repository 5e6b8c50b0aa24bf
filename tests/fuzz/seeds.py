"""seeds.py TARGET FOLDER: writes the files that all targets use, and TARGET's first inputs."""

import random
import struct
import sys
from pathlib import Path

import doom_files
from quake_files import box, entity, pak, room, texture, wad
from tiny_bsp import AIR, WATER, Block, bsp, walls

NAMES = ["wall", "{bars", "*water", "+0panel", "+1panel", "+apanel"]
TEXTURES = [texture(name, 16, 16, [5, 40, 250, 255]) for name in NAMES]
TEXTURES.append(texture("sky1", 32, 16, [0, 40]))
RAMP = """{
( 0 200 0 ) ( 0 200 1 ) ( 1 200 0 ) wall [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 200 0 ) ( 1 200 0 ) ( 0 201 0 ) wall [ 1 0 0 0 ] [ 0 -1 0 8 ] 0 0.5 2
( 64 256 48 ) ( 65 256 48 ) ( 64 256 49 ) skip [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 200 0 ) ( 0 201 0 ) ( 0 200 1 ) wall [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 64 200 0 ) ( 0 200 48 ) ( 0 256 48 ) wall [ 0 1 0 -1.8E-16 ] [ 1 0 0 0 ] 15 1 1
}
"""
MAP = "".join([
    entity("worldspawn", *room((384, 256, 160), "sky1"), RAMP, box((240, 0, 0), (256, 96, 160)),
           box((160, 0, 0), (240, 80, 32), "*water"),
           wad="seed.wad", message="Seed", _sunlight=100, _bounce=1, _wateralpha=0.6),
    entity("func_detail", box((300, 100, 0), (316, 164, 64), "{bars"), _phong=1),
    entity("func_door", box((120, 96, 0), (128, 160, 96), "+0panel"), angle=-1, targetname="gate"),
    entity("func_glass", box((180, 170, 0), (182, 250, 96)), transmission=50, _color="1 0 0"),
    entity("func_plat", box((320, 180, 0), (380, 250, 40))),
    entity("func_train", box((0, 0, 0), (32, 32, 8)), target="stop"),
    entity("path_corner", origin="20 20 100", targetname="stop", target="end"),
    entity("path_corner", origin="90 20 100", targetname="end", target="stop"),
    entity("trigger_multiple", box((50, 96, 0), (90, 160, 64), "trigger"), target="gate"),
    entity("func_button", box((2, 112, 30), (6, 144, 60), "+0panel"), angle=180, speed=900,
           target="lamp", command="sun 9:00 1; door gate 30 1"),
    entity("monster_army", origin="200 128 24", killtarget="lamp"),
    entity("info_tour", origin="20 128 24", mangle="0 -10 0", targetname="a", target="b",
           speed=999),
    entity("info_tour", origin="70 128 24", targetname="b", target="c", speed=999, wait=0.05,
           message="Here", command="view flat"),
    entity("info_tour", origin="150 128 60", targetname="c", target="a", speed=999),
    entity("light", origin="60 128 120", _color="255 200 90", style=1, targetname="lamp"),
    entity("light_torch_small_walltorch", origin="330 60 90", mangle="90 -40 0", delay=2),
    entity("info_player_start", origin="40 128 24", angle=0),
]).encode()
OBJECTS = "".join([
    entity("misc_model", model="gem.obj", origin="100 110 20", scale=16),
    entity("misc_model", model="gem.obj", origin="100 150 40", scale=12, shading="mirror", spin=30),
    entity("misc_terrain", model="hill.tga", origin="140 120 0", spacing=12, height=24,
           texture="hill.tga"),
    entity("light_moving", origin="20 20 100", target="stop"),
]).encode()
GEM = b"v 1 0 0\nv 0 1 0\nv -1 -1 0\nv 0 0 1\nf 1 2 4\nf 2 3 4\nf 3 1 4\nf 3 2 1\n"
PALETTE = bytes(range(256)) * 3
HILL = struct.pack("<2xB9x2HBx", 3, 4, 4, 8) + PALETTE[::48]  # a grey TGA of 4 by 4

WORLD = walls((128, 96, 96)) + [
    Block((0, 0, 0), (32, 32, 16), 2, WATER), Block((100, 0, 0), (104, 48, 48), 1),
    Block((96, 64, 0), (128, 96, 32), None), Block((40, 80, 0), (56, 88, 40), 0, AIR)]
MODELS = [WORLD, [Block((60, 0, 0), (68, 32, 64), 3)]]
ENTITIES = (entity("worldspawn", wad="seed.wad") + entity("info_player_start", origin="48 48 24")
            + entity("func_door", model="*1", origin="0 8 0", angle=-1))
LIT = bsp(ENTITIES + entity("light", origin="64 48 80"), MODELS, [*TEXTURES[:3], None])
STORED = bsp(ENTITIES, MODELS, TEXTURES[:4], wide=True, styles=[0, 32], light=lambda *_: 90)


def edits(seed: int) -> bytes:
    """For kin.c. The last byte chooses the kernel and the size."""
    choose = random.Random(seed)
    values = [0, 1, 0xFF, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 16000 << 16, 1 << 30]
    return b"".join(
        struct.pack("<2B2HI", choose.randrange(128), choose.randrange(5), choose.randrange(999),
                    choose.randrange(999), choose.choice([*values, choose.getrandbits(32)]))
        for _ in range(200)) + bytes([seed])


SECTORS = doom_files.corridor([
    {"line": 1, "middle": "BARS", "flags": 1, "special": 8}, {"ceiling": 0, "light": 96},
    {"line": 127, "target": 1, "roof": "F_SKY1"}, {"line": 9, "target": 1, "tag": 1},
    {"line": 97, "target": 2, "flat": "NUKAGE1", "tag": 666},
    {"line": 62, "target": 2, "tag": 2, "floor": 32, "middle": "SW1KNOB"}],
    [(700, 0, 90, 14), (300, 20, 0, 44), (720, 30, 0, 30)])

SEEDS = {
    "bsp": [LIT, STORED],
    "console": [b"goto 100 100 50 90 -10; hold forward+jump 0.5; pose\nview wire; show hud on",
                b"door gate 50; door #1 0; lamp all 50 100 0 0; glass all 20; sun 06:30; wait 1",
                b"filter rain 50; flicker off; fog 0.1 20 30 40; hand-lamp on; horizon 900",
                b"tour on; sun 30:00 1; door all 80 0.5; wait 1; readout",
                b"show readout on; tour on; hold use 0.1; tour off",
                b"brightness -2; pause; day 60; map next; help; quit"],
    "doom": [doom_files.wad(SECTORS + doom_files.art(), b"IWAD")],
    "kin": [edits(seed) for seed in range(32)],
    "map": [MAP, entity("worldspawn", RAMP).encode()],
    "pak": [pak({"maps/start.bsp": STORED, "maps/start.lit": b"QLIT\1\0\0\0" + PALETTE,
                 "gfx/palette.lmp": PALETTE}),
            pak({"maps/b_box.bsp": b"", "MAPS\\ONE.BSP": b"BSP2", "../two": b"2"})],
    "replay": [b"> goto 60 60 50; lamp all 20\n40 forward+run jump 3 -2 -\r\n9 - use 0 0 -\n",
               b"1 - console 0 0 -\n1 - - 0 0 112+111+115+101+13\n1 - help 0 0 -\n",
               b"\xef\xbb\xbfkinlamp replay 1 0\n"],
    "settings": [b"fov = 100\nbrightness = -2\nflicker = off\nmouse-speed = 1.5 ; faster\n",
                 b"[settings]\ninvert-mouse=yes\nstick-speed: 2\ndead-zone=5\nterminal-pixels=0",
                 b"[keys]\r\nq = forward+run\r\nMouse Left = none\r\nF5 = view wire;pause\r\n"],
    "wad": [wad(TEXTURES), wad([texture(name, 16, 16, [1, 255], PALETTE) for name in NAMES], 3)],
}

target, folder = sys.argv[1], Path(sys.argv[2])
for name in "corpus", "kinlamp":
    (folder / name).mkdir(parents=True, exist_ok=True)
for name, contents in {"seed.map": MAP, "furnished.map": MAP + OBJECTS, "seed.wad": wad(TEXTURES),
                       "gem.obj": GEM, "hill.tga": HILL}.items():
    (folder / name).write_bytes(contents)
for number, seed in enumerate(SEEDS[target]):
    (folder / "corpus" / f"seed-{number}").write_bytes(seed)
