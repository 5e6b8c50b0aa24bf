"""A PC under QEMU's software emulation, with a real Linux kernel and no disk or network.

    with Machine({"/bin/kinlamp": program, "/level.kin": level}) as machine:
        machine.start("kinlamp /level.kin", terminal=2, user="player")
        machine.key("w", down=True)
        ppm = machine.capture_screen()
"""

from __future__ import annotations

import json
import re
import shlex
import socket
import struct
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import guest

QEMU = "qemu-system-x86_64"
TIMEOUT = 120  # seconds for any one answer, on a busy host

DISPLAY_DRIVERS = {"virtio-vga": "virtio_gpu", "bochs-display": "bochs", "cirrus-vga": "cirrus",
                   "qxl-vga": "qxl"}
INPUT_DRIVERS = ["evdev", "psmouse", "xhci_pci", "usbhid", "hid_generic"]
KEY_NAMES = {" ": "spc", "\n": "ret", "/": "slash", "-": "minus", ".": "dot", ">": "shift+dot"}
KERNEL_OPTIONS = "console=ttyS0 quiet panic=-1 cryptomgr.notests mitigations=off no_timer_check"


class Machine:
    """It has a PS/2 keyboard and mouse, a USB port, and the users of guest.py.

    `files` maps the guest's paths to ours. `display` is a value for QEMU's -device, and `modules`
    are loaded before its driver. `append` goes on the kernel's command line. `sockets` is the
    number of a virtio card's connectors that `connect_screen` can reach.
    """

    def __init__(self, files: Mapping[str, Path], *, display: str = "virtio-vga",
                 modules: Sequence[str] = (), cpu: str = "max", append: str = "",
                 sockets: int = 0) -> None:
        system = guest.fetch_system()
        drivers = [*INPUT_DRIVERS, *modules, "virtio_pci", DISPLAY_DRIVERS[display.split(",")[0]]]
        self._ram_disk = guest.make_ram_disk(system, files, drivers)
        self._options = ["-cpu", cpu, "-device", f"{display},id=card", "-device", "qemu-xhci",
                         "-kernel", str(system / "kernel"), "-append", f"{KERNEL_OPTIONS} {append}"]
        for head in range(sockets):
            self._options += ["-vnc", f"unix:head{head},id=head{head},display=card,head={head}"]

    def _launch(self, monitor: socket.socket, serial: socket.socket) -> subprocess.Popen[bytes]:
        """setpriv makes QEMU end with us, even if we are killed."""
        return subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL", QEMU, "-accel", "tcg", "-nodefaults",
             "-nic", "none", "-display", "none", "-no-reboot", "-m", "512",
             "-machine", "pc,vmport=off", "-initrd", "ram-disk", "-serial", "file:kernel.log",
             "-chardev", f"socket,id=shell,fd={serial.fileno()}", "-serial", "chardev:shell",
             "-chardev", f"socket,id=monitor,fd={monitor.fileno()}",
             "-mon", "monitor,mode=control", *self._options],
            cwd=self._folder, stdin=subprocess.DEVNULL,
            pass_fds=(monitor.fileno(), serial.fileno()))

    def __enter__(self) -> Machine:
        with ExitStack() as stack:
            self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="vm-")))
            (self._folder / "ram-disk").write_bytes(self._ram_disk)
            (monitor, monitor_end), (serial, serial_end) = socket.socketpair(), socket.socketpair()
            for line in (monitor, serial):
                stack.enter_context(line).settimeout(TIMEOUT)
            self._monitor = stack.enter_context(monitor.makefile("rwb"))
            self._serial = stack.enter_context(serial.makefile("rwb"))
            with monitor_end, serial_end:
                process = self._launch(monitor_end, serial_end)
            stack.callback(process.wait)
            stack.callback(process.kill)
            self._control("qmp_capabilities")
            self._reply()
            self._clean_up = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._clean_up.close()

    def _control(self, command: str, **arguments: Any) -> None:
        request = json.dumps({"execute": command, "arguments": arguments})
        self._monitor.write(request.encode() + b"\n")
        self._monitor.flush()
        for message in map(json.loads, self._monitor):
            if "error" in message:
                raise RuntimeError(f"{command}: {message['error']['desc']}")
            if "return" in message:
                return
        raise RuntimeError("QEMU has ended")

    def _reply(self) -> tuple[int, str]:
        text = ""
        while line := self._serial.readline().decode(errors="replace"):
            if end := re.search(r"@@(\d+)@@$", line):
                return int(end[1]), text + line[:end.start()]
            text += line
        log = (self._folder / "kernel.log").read_text(errors="replace")
        raise RuntimeError(f"the guest has died:\n{log}")

    def _run(self, command: str) -> tuple[int, str]:
        self._serial.write(command.replace("\\", "\\\\").replace("\n", "\\n").encode() + b"\n")
        self._serial.flush()
        return self._reply()

    def shell(self, command: str) -> str:
        """Runs a command as root, away from the screen, and returns its output."""
        status, text = self._run(command)
        if status:
            raise RuntimeError(f"{command!r} ended with status {status}: {text}")
        return text

    def succeeds(self, command: str) -> bool:
        return self._run(command)[0] == 0

    def start(self, command: str, terminal: int, user: str) -> None:
        """Switches to a virtual terminal and runs a command that owns it, as after a login."""
        device = f"/dev/tty{terminal}"
        # The second setsid has to fork. Unlike &, that does not make the session ignore Ctrl+C.
        self.shell(f"chown {user} {device} && chvt {terminal} && "
                   f"setsid setsid -c su {user} -c {shlex.quote(command)} <>{device} >&0 2>&0")

    def _send(self, kind: str, **data: Any) -> None:
        self._control("input-send-event", events=[{"type": kind, "data": data}])

    def key(self, chord: str, down: bool | None = None) -> None:
        """Taps QEMU's keys, such as "ctrl+alt+f2". With `down`, only presses or only releases."""
        names = chord.split("+")
        for state in (True, False) if down is None else (down,):
            for name in names if state else reversed(names):
                self._send("key", down=state, key={"type": "qcode", "data": name})
        self.shell(":")  # a keyboard's queue is short, so let the guest run

    def type(self, text: str) -> None:
        for letter in text:
            self.key(KEY_NAMES.get(letter, letter))

    def move_mouse(self, right: int, down: int) -> None:
        self._send("rel", axis="x", value=right)
        self._send("rel", axis="y", value=down)

    def point_at(self, x: int, y: int) -> None:
        """Moves a tablet's pointer. Each axis goes up to 32767."""
        self._control("input-send-event", events=[
            {"type": "abs", "data": {"axis": "x", "value": x}},
            {"type": "abs", "data": {"axis": "y", "value": y}}])

    def connect_screen(self, head: int, width: int, height: int) -> None:
        """Plugs a screen into a connector, or with 0 by 0 pulls it out.

        QEMU does that when a VNC client asks for a size, with RFB's message SetDesktopSize.
        """
        with socket.socket(socket.AF_UNIX) as client:
            client.settimeout(TIMEOUT)
            client.connect(str(self._folder / f"head{head}"))
            # The version, no authentication, and a shared session.
            for awaited, answer in (12, b"RFB 003.008\n"), (2, b"\1"), (4, b"\1"):
                client.recv(awaited, socket.MSG_WAITALL)
                client.sendall(answer)
            client.sendall(struct.pack(">BxHHBx", 251, width, height, 0))
            client.shutdown(socket.SHUT_WR)
            while client.recv(4096):
                pass

    def plug(self, device: str) -> None:
        """Adds a device such as "usb-kbd". The newest keyboard is the one that `key` presses."""
        self._control("device_add", driver=device, id=device)

    def unplug(self, device: str) -> None:
        self._control("device_del", id=device)

    def capture_screen(self, head: int = 0) -> bytes:
        """Returns a binary PPM file."""
        self._control("screendump", filename="screen.ppm", device="card", head=head)
        *header, pixels = (self._folder / "screen.ppm").read_bytes().split(b"\n", 3)
        width, height = map(int, header[1].split())
        pitch = len(pixels) // height  # some versions of QEMU pad each row to four bytes
        rows = (pixels[y * pitch:y * pitch + 3 * width] for y in range(height))
        return b"\n".join([*header, b"".join(rows)])
