#!/usr/bin/env bash
# Runs sizes.c on 32-bit Arm, under qemu.
set -euo pipefail
hash arm-linux-gnueabihf-gcc qemu-arm || exit 77
root=$(realpath "$(dirname "$0")/../../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

arm-linux-gnueabihf-gcc -std=gnu11 -Wall -Wextra -Werror -static -I "$root" -o "$work/sizes" \
    "$root"/{tests/render/arm/sizes,data/base/arena,data/level/surfaces}.c \
    "$root"/render/{light/lightmaps,surface/texture_animation}.c
qemu-arm "$work/sizes"
