#!/usr/bin/env bash
# test_32_bits.sh CORE_SOURCES: runs sizes.c on 32-bit Arm, under qemu.
set -euo pipefail
hash arm-linux-gnueabihf-gcc qemu-arm || exit 77
root=$(realpath "$(dirname "$0")/../../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

arm-linux-gnueabihf-gcc -std=gnu11 -Wall -Wextra -Werror -static -I "$root" -o "$work/sizes" \
    "$root/tests/render/arm/sizes.c" "$@"
qemu-arm "$work/sizes"
