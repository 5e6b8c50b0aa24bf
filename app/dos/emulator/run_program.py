#!/usr/bin/env python3
"""usage: kinlamp-dos-run PROGRAM.EXE [ARGS]

Runs a DOS program in DOSBox, in the current folder, and passes on its output and exit status. An
argument that names a file may be any path of Linux. CYCLES sets the instructions a millisecond,
MEMORY the megabytes, and CWSDPMI the copy of that DPMI host, which DJGPP's C library needs."""

import os
import sys
import tempfile
from pathlib import Path

from drive import DosDrive, exit_on_signals, fail, has_desktop, looks_like_file


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] in ("-h", "--help"):
        print(__doc__)
        return 2 if len(sys.argv) < 2 else 0
    exit_on_signals()
    with tempfile.TemporaryDirectory() as folder:
        try:
            drive = DosDrive(Path(folder), Path(sys.argv[1]), Path(__file__).resolve().parent)
        except OSError as error:
            fail(f"{error.filename}: cannot read it: {error.strerror}")
        # Any of them may be written, so all are copied out again if they have changed.
        drive.write_words(["C:\\" + drive.add_result(word) if looks_like_file(word) else word
                           for word in sys.argv[2:]])
        os.symlink(Path.cwd(), Path(folder, "here"))  # DOSBox cannot mount every name
        return drive.run(["mount d here", "d:", r"C:\LAUNCH @C:\ARGS"], has_desktop())


sys.exit(main())
