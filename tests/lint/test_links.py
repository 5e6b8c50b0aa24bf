"""Every link in the manual leads to a file, and to a heading in it if it names one."""

import re
import unittest
from pathlib import Path

import tap

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())


def anchors(page):
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"(?m)^#+ (.*)", page.read_text())}


class Links(unittest.TestCase):
    def test_each_leads_somewhere(self):
        for page in PAGES:
            for name, anchor in links(page):
                with self.subTest(f"{page.name}: {name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_readme_lists_every_page(self):
        self.assertLessEqual(set(PAGES[1:]), {ROOT / name for name, _ in links(PAGES[0])})


tap.main()
