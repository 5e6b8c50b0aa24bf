#!/usr/bin/env python3
"""The bundled level, as a player meets it. Usage: test_lighthouse.py KINLAMP WAD BUILD_FOLDER"""

import json
import math
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import tap

KINLAMP, WAD, BUILD = (Path(argument).resolve() for argument in sys.argv[1:4])
SOURCE = Path(__file__).resolve().parents[3] / "data/lighthouse/lighthouse.map"
WIDTH, HEIGHT = 160, 100
EYE, EYE_ABOVE_ORIGIN, WALKING_SPEED = 46, 22, 200
YARD, HOUSE, CELLAR, HOIST, BALCONY = 0, 16, -176, 8, 800  # the heights of floors
RED, GREEN, BLUE = range(3)


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True)


def tour_stops():
    """Each as X Y Z YAW PITCH of the eye, read from the source."""
    entities = (dict(re.findall(r'^"(.*)" "(.*)"$', text, re.MULTILINE))
                for text in SOURCE.read_text().split("// entity"))
    for entity in entities:
        if entity.get("classname") == "info_tour":
            x, y, z = map(float, entity["origin"].split())
            yield x, y, z + EYE_ABOVE_ORIGIN, *map(float, entity["mangle"].split()[:2])


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def play(self, commands, *options):
        """The poses that are printed, and the last frame's channels."""
        picture = self.folder / "a.ppm"
        printed = run(KINLAMP, "shot", "-o", picture, "--size", f"{WIDTH}x{HEIGHT}", *options,
                      "--do", f"flicker off; {commands}").stdout
        pixels = picture.read_bytes()[-3 * WIDTH * HEIGHT:]
        return ([tuple(map(float, line.split())) for line in printed.splitlines()],
                [pixels[channel::3] for channel in range(3)])

    def colour(self, commands, rows=(0, 1)):
        """The mean of each channel, between two fractions of the frame's height."""
        first, end = (WIDTH * round(HEIGHT * row) for row in rows)
        return [sum(channel[first:end]) / (end - first) for channel in self.play(commands)[1]]


class Walking(Case):
    """Each walk sets out from the start, and is moved only by the keys."""

    def setUp(self):
        super().setUp()
        self.place = self.play("pose")[0][0][:3]

    def act(self, commands, yaw=0):
        x, y, z = self.place
        self.place = self.play(f"goto {x} {y} {z} {yaw} 0; {commands}; pose")[0][0][:3]

    def walk(self, *places, floor=None, first="wait 1"):
        for x, y in places:
            for _ in range(4):  # a door may have been slow
                across, along = x - self.place[0], y - self.place[1]
                distance = math.hypot(across, along)
                if distance > 8:
                    self.act(f"{first}; hold forward {distance / WALKING_SPEED:.2f}; wait 1",
                             math.degrees(math.atan2(along, across)))
            self.assertLess(math.dist(self.place[:2], (x, y)), 8, f"on the way to {x} {y}")
        if floor is not None:
            self.assertAlmostEqual(self.place[2] - EYE, floor, delta=2)

    def test_the_hall_and_the_gallery_and_back(self):
        route = [(100, -260), (100, 0), (320, 280), (320, 456), (-96, 456), (-96, 800)]
        self.walk(*route, floor=HOUSE)
        self.walk(*reversed(route), floor=YARD)

    def test_the_cellar_and_the_landing_and_back(self):
        route = [(100, -260), (100, 0), (320, 280), (320, 456), (440, 500), (440, 700), (488, 750),
                 (488, 832), (112, 832), (100, 740), (-340, 724)]
        self.walk(*route, floor=CELLAR)
        self.act("hold use 0.1; wait 3; hold left 0.26; wait 1; hold forward 0.75; wait 1", 180)
        self.assertLess(self.place[0], -460)
        self.walk((-340, 672), first="door cellar_door 100")
        self.walk(*reversed(route), floor=YARD)

    def test_the_top_of_the_lighthouse_and_back(self):
        self.walk((-60, -300), (-344, -240), (-344, 896), (-800, 896), floor=YARD)
        self.walk((-880, 896), floor=HOIST)
        ride = "hold use 0.1; wait 6"
        up = f"hold forward 0.4; wait 1; {ride}; hold forward 1; wait 1"
        turn = "hold turn-left 1.29"  # half way round
        landing = self.place
        self.act(f"{up}; {turn}; hold forward 0.55; wait 1; {ride}; hold forward 2; wait 1", 180)
        self.assertAlmostEqual(self.place[2] - EYE, YARD, delta=2)
        self.place = landing
        self.act(up, 180)
        self.walk((-1060, 896), (-1032, 824), (-960, 796), floor=BALCONY)

    def test_the_standing_stones_and_back(self):
        route = [(300, -260), (470, -64), (600, -64), (1400, -64), (1700, -64)]
        self.walk(*route)
        self.walk(*reversed(route), floor=YARD)


class Light(Case):
    def test_the_first_view_follows_the_hour(self):
        ground, sky = (0.6, 1), (0, 0.2)
        start, morning, dusk, night = (self.colour(command, ground) for command in
                                       ("", "sun 8:00", "sun 17:45", "sun 23:00"))
        self.assertGreater(sum(start), 3 * 110)
        self.assertLess(sum(morning), 0.85 * sum(start))  # the garden wall shades it
        self.assertGreater(dusk[RED] / dusk[BLUE], 1.2 * start[RED] / start[BLUE])
        self.assertLess(sum(night), 0.4 * sum(start))
        self.assertLess(sum(self.colour("sun 23:00", sky)), 0.3 * sum(self.colour("", sky)))

    def test_the_sundial_sets_the_day_going(self):
        left, pressed = (self.colour(f"goto 184 -210 46 90 -5; {use}; wait 18")
                         for use in ("wait 0.1", "hold use 0.1"))
        self.assertLess(sum(pressed), 0.5 * sum(left))

    def test_two_switches_fade_the_smoked_glass(self):
        dark, clear = (self.colour(f"goto 130 {y} 62 180 6; hold use 0.1; wait 1; "
                                   "goto 100 600 104 180 0") for y in (504, 520))
        self.assertLess(sum(dark), 0.6 * sum(clear))

    def test_the_sea_is_dark_at_night(self):
        day, night = (self.colour(f"goto -700 -300 46 200 -40; sun {hour}")
                      for hour in ("16:00", "23:00"))
        self.assertLess(sum(night), 0.4 * sum(day))

    def test_each_switch_puts_out_its_own_colour(self):
        for x, channel in ((176, RED), (276, GREEN), (376, BLUE)):
            before, after = (self.colour(f"goto {x} 690 62 90 6; {use}; wait 1", (0, 0.5))
                             for use in ("wait 0.1", "hold use 0.1"))
            losses = [was - now for was, now in zip(before, after)]
            self.assertGreater(losses[channel], 25)
            self.assertEqual(losses[channel], max(losses))

    def test_the_cellar_door_widens_a_blade_of_light(self):
        def lit_floor(commands):
            reds = self.play(f"{commands}; goto -280 740 -90 200 -80")[1][RED]
            return sum(red > 80 for red in reds) / len(reds)
        press = "goto -340 724 -130 180 8; hold use 0.1"
        ajar, half, wide = map(lit_floor, ("", f"{press}; wait 1", f"{press}; wait 4"))
        self.assertTrue(0.005 < ajar < 0.1, ajar)
        self.assertTrue(1.5 * ajar < half < wide / 1.3, (ajar, half, wide))

    def test_the_weather_turns_at_the_gate(self):
        def blueness(commands):
            sky = self.colour(f"goto 470 -64 46 0 0; wait 1; {commands}; goto 0 -200 46 0 80")
            return sky[BLUE] - sky[RED]
        self.assertLess(blueness("hold forward 2"), 30)
        self.assertGreater(blueness("hold forward 2; hold back 3"), 80)


class Tour(Case):
    def test_no_pixel_is_unpainted_from_any_stop(self):
        views = self.folder / "views.txt"
        views.write_text("".join(f"{x} {y} {z} {yaw + turn} {pitch}\n" for turn in (0, 120, 240)
                                 for x, y, z, yaw, pitch in tour_stops()))
        result = json.loads(run(KINLAMP, "bench", "--vga", "--json", "--views", views).stdout)
        self.assertGreater(result["frames"], 100)
        self.assertEqual(result["unpainted"], 0)

    def test_a_lap_passes_every_stop_without_a_cut_in_two_to_three_minutes(self):
        stops = [stop[:3] for stop in tour_stops()]
        route = [pose[:3] for pose in self.play(1800 * "wait 0.1; pose;", "--tour")[0]]
        self.assertLess(max(map(math.dist, route, route[1:])), 60)
        tenths = 0
        for stop in stops + stops[:1]:
            while math.dist(route[tenths], stop) > 48:
                tenths += 1
                self.assertLess(tenths, len(route), f"it has not reached {stop}")
        self.assertGreater(tenths, 1200)


class Installation(Case):
    def test_it_finds_its_level_and_its_baker_wherever_it_is(self):
        run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", self.folder)
        (player,) = self.folder.rglob("bin/kinlamp")
        self.assertIs(json.loads(run(player, "info", "--json").stdout)["sealed"], True)

        (bundled,) = self.folder.rglob("lighthouse.kin")
        again = self.folder / "again.kin"
        self.assertEqual(run(player, "bake", SOURCE, "-o", again, "--wad-path", WAD.parent).stderr,
                         "")
        self.assertEqual(again.read_bytes(), bundled.read_bytes())


if __name__ == "__main__":
    tap.main()
