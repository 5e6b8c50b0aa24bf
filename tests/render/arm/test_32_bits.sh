#!/usr/bin/env bash
# Runs sizes.c on 32-bit Arm, under qemu.
set -euo pipefail
hash arm-linux-gnueabihf-gcc qemu-arm || exit 77
root=$(realpath "$(dirname "$0")/../../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

arm-linux-gnueabihf-gcc -std=gnu11 -Wall -Wextra -Werror -static -I "$root" -o "$work/sizes" \
    "$root"/{tests/render/arm/sizes,render/light/{lamps,motion},data/level/{arena,surfaces}}.c
qemu-arm "$work/sizes"
