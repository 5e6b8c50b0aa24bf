"""tally.py LOG: prints how many tests passed, failed and were skipped, from meson's testlog.json.

A test that reports in TAP counts once for each of its cases, and any other test counts once.
"""

import json
import re
import sys
from collections import Counter


def outcomes(result: str, output: str) -> list[str]:
    cases = ["failed" if negated else "skipped" if "# SKIP" in rest.upper() else "passed"
             for negated, rest in re.findall(r"(?m)^(not )?ok\b(.*)", output)]
    whole = {"OK": "passed", "SKIP": "skipped"}.get(result, "failed")
    # A script may crash, time out or skip the rest after some of its cases have passed.
    return cases if whole in cases else [*cases, whole]


def main(log: str) -> None:
    counts: Counter[str] = Counter()
    with open(log, encoding="utf-8") as lines:
        for test in map(json.loads, lines):
            counts.update(outcomes(test["result"], test["stdout"] or ""))
    print(counts["passed"], counts["failed"], counts["skipped"])


if __name__ == "__main__":
    main(*sys.argv[1:])
