"""What the emulated machine boots: Debian's own kernel, and a RAM disk made for each run."""

from __future__ import annotations

import fcntl
import lzma
import os
import re
import struct
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "kinlamp-vm"
KERNEL_PACKAGE = "linux-image-amd64"

# "player" may use the screen and the keyboard, "visitor" only the screen, and "stranger" neither.
PASSWD = """root::0:0::/:/bin/sh
player::1000:1000::/tmp:/bin/sh
visitor::1001:1001::/tmp:/bin/sh
stranger::1002:1002::/tmp:/bin/sh
"""
GROUP = "root::0:\nvideo::44:player,visitor\ninput::104:player\n"

# It ends as a server: each line on the second serial port is a command, answered with @@STATUS@@.
# The server is not process 1, since an orphan's SIGCHLD makes busybox's read drop half a line.
INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mkdir -p /proc /sys /tmp; chmod 1777 /tmp
mount -t proc proc /proc; mount -t sysfs sys /sys; mount -t devtmpfs dev /dev
mkdir -p /dev/pts /run; mount -t devpts pts /dev/pts
for module in /modules/*; do insmod $module; done
until grep -qs "PS/2.*Mouse" /sys/class/input/event*/device/name; do usleep 20000; done
access='chgrp input /dev/input/event*; chmod 660 /dev/input/event*'; sh -c "$access"
uevent sh -c "test \\$SUBSYSTEM != input || { $access; }" >/dev/null 2>&1 &
chgrp video /dev/dri/card*; chmod 660 /dev/dri/card*; chmod 666 /dev/null /dev/tty
exec </dev/ttyS1 >/dev/ttyS1 2>&1; stty raw -echo; echo @@0@@
(while read -r line; do sh -c "$(printf %b "$line")" </dev/null; echo "@@$?@@"; done); exit
"""


def _run(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def _download(folder: Path) -> None:
    """Uses package lists of its own, which needs no root and leaves the system's alone."""
    (folder / "lists/partial").mkdir(parents=True)
    options = [f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache={folder}",
               "-oAPT::Sandbox::User=root", "-oAcquire::Languages=none"]
    _run(folder, "apt-get", *options, "update", "--error-on=any")
    needs = _run(folder, "apt-cache", *options, "depends", KERNEL_PACKAGE)
    images = re.findall(r"linux-image-\d\S+", needs)
    _run(folder, "apt-get", *options, "download", *images, "busybox-static")


def _bare_kernel(image: bytes) -> bytes:
    """QEMU boots the ELF inside a bzImage too, and so need not emulate its unpacking."""
    setup_size = (image[0x1F1] + 1) * 512
    payload = image[setup_size + struct.unpack_from("<I", image, 0x248)[0]:]
    return lzma.LZMADecompressor().decompress(payload) if payload[:5] == b"\xfd7zXZ" else image


def fetch_system() -> Path:
    """Returns a cached folder with the kernel (as `kernel`), its modules and busybox."""
    system = CACHE / KERNEL_PACKAGE
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / "lock", "wb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if system.exists():
            return system
        with tempfile.TemporaryDirectory(dir=CACHE) as name:
            folder = Path(name)
            _download(folder)
            tree = folder / "tree"
            for package in folder.glob("*.deb"):
                _run(folder, "dpkg", "-x", package, tree)
            image = next(tree.glob("boot/vmlinuz-*")).read_bytes()
            (tree / "kernel").write_bytes(_bare_kernel(image))
            tree.rename(system)
    return system


def _modules(system: Path, names: Sequence[str]) -> dict[str, bytes]:
    """Returns the named modules after those they depend on, less any that are built in."""
    paths = {path.name.split(".")[0].replace("-", "_"): path for path in system.rglob("*.ko*")}
    built_in = next(system.rglob("modules.builtin")).read_text().replace("-", "_")
    ordered: dict[str, bytes] = {}

    def visit(name: str) -> None:
        if name in ordered or f"/{name}.ko" in built_in:
            return
        data = paths[name].read_bytes()
        data = lzma.decompress(data) if paths[name].suffix == ".xz" else data
        depends = re.search(rb"\0depends=([^\0]*)", data)
        for dependency in re.findall(r"[\w-]+", depends[1].decode() if depends else ""):
            visit(dependency.replace("-", "_"))
        ordered[name] = data

    for name in names:
        visit(name)
    return ordered


def _cpio(files: Mapping[str, bytes]) -> bytes:
    """Packs files, keyed by absolute path, as a "newc" archive."""
    folders = sorted({str(folder) for name in files for folder in Path(name).parents} - {"/"})
    entries = [(name, 0o040755, b"") for name in folders]
    entries += [(name, 0o100755, data) for name, data in files.items()]
    archive = bytearray()
    for inode, (name, mode, data) in enumerate([*entries, ("/TRAILER!!!", 0, b"")], 1):
        path = name[1:].encode() + b"\0"
        fields = (inode, mode, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(path), 0)
        for part in (b"070701" + b"".join(b"%08x" % field for field in fields) + path, data):
            archive += part + bytes(-len(part) % 4)
    return bytes(archive)


def _libraries(program: Path) -> list[str]:
    listing = subprocess.run(["ldd", program], capture_output=True, text=True).stdout
    return re.findall(r"(/\S+) \(0x", listing)


def make_ram_disk(system: Path, files: Mapping[str, Path], modules: Sequence[str]) -> bytes:
    """`files` maps the guest's paths to ours. Programs bring their libraries along."""
    contents = {"/init": INIT.encode(), "/etc/passwd": PASSWD.encode(),
                "/etc/group": GROUP.encode(),
                "/bin/busybox": next(system.glob("**/bin/busybox")).read_bytes()}
    for name, path in files.items():
        contents[name] = path.read_bytes()
        if contents[name].startswith(b"\x7fELF"):
            contents.update({library: Path(library).read_bytes() for library in _libraries(path)})
    for index, (name, data) in enumerate(_modules(system, modules).items()):
        contents[f"/modules/{index:03}-{name}.ko"] = data
    return _cpio(contents)
