"""Runs a unittest script and reports each case in TAP, so that a skipped case counts as skipped.

End the script with `tap.main()`, and give its test() in meson.build `protocol: 'tap'`.
"""

import os
import sys
import unittest
from collections.abc import Sequence
from typing import Any, NoReturn, TextIO


class Result(unittest.TextTestResult):
    """Adds a line of TAP for each case, and one for each subtest that fails or is skipped."""

    output: TextIO
    count = 0

    def report(self, status: str, test: unittest.TestCase, directive: str = "") -> None:
        self.count += 1
        name = test.id().replace("__main__.", "").replace("#", "")  # a # would start a directive
        print(*f"{status} {self.count} {name} {directive}".split(), file=self.output, flush=True)

    def addSuccess(self, test: unittest.TestCase) -> None:
        super().addSuccess(test)
        self.report("ok", test)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        super().addSkip(test, reason)
        self.report("ok", test, f"# SKIP {reason}")

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        super().addFailure(test, err)
        self.report("not ok", test)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        super().addError(test, err)
        self.report("not ok", test)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        super().addSubTest(test, subtest, err)
        if err:
            self.report("not ok", subtest)

    def stopTestRun(self) -> None:
        super().stopTestRun()
        print(f"1..{self.count}", file=self.output, flush=True)


class Runner(unittest.TextTestRunner):
    resultclass = Result


def main(arguments: Sequence[str] = ()) -> NoReturn:
    """Runs the cases of the main module. `arguments` are unittest's own, such as a case's name.

    Standard output carries only TAP: what the cases and their programs print goes to standard
    error, with unittest's usual report.
    """
    sys.stdout.flush()
    Result.output = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    result = unittest.main(argv=[sys.argv[0], *arguments], testRunner=Runner, exit=False).result
    sys.exit(not result.wasSuccessful())


def skip_all(reason: str) -> NoReturn:
    """Ends a script that cannot run any of its cases here."""
    print(f"1..0 # SKIP {reason}")
    sys.exit()
