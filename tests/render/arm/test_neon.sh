#!/usr/bin/env bash
# test_neon.sh bundled|lqdm2 FRAMES KINLAMP BUNDLED.kin CORE_SOURCES: the core, built for 64-bit Arm
# with the NEON kernel and run under qemu, walks and draws that level just as FRAMES does here with
# the scalar one.
set -euo pipefail
level=$1
shift
hash aarch64-linux-gnu-gcc qemu-aarch64 || exit 77
[[ $level == bundled || -n ${KINLAMP_TEST_DATA:-} ]] || exit 77
root=$(realpath "$(dirname "$0")/../../..")
frames=$(realpath "$1") kinlamp=$(realpath "$2") bundled=$(realpath "$3")
mapfile -t sources < <(realpath "${@:4}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

compile=(aarch64-linux-gnu-gcc -std=gnu11 -Wall -Wextra -Wshadow -Werror -I "$root")
"${compile[@]}" -O3 -c "$root/render/kernels/neon.c" "$root/app/library/cpu.c"
"${compile[@]}" -O1 -static -DKERNEL=KL_CPU_NEON -o arm "$root/tests/render/arm/frames.c" neon.o cpu.o \
    "${sources[@]}"

# compare LEVEL SCRIPT
compare() {
    "$frames" "$1" <"$2" >expected
    qemu-aarch64 arm "$1" <"$2" | diff expected -
    echo "${1##*/}: $(wc -l <expected) frames, $(sort -u expected | wc -l) of them different"
    (($(sort -u expected | wc -l) > $(wc -l <"$2") / 2))
}

if [[ $level == bundled ]]; then
    sizes=("641 363" "320 200" "500 700" "1280 720")
    changes=("hand-lamp on" "fog 0.05 50 60 70" "filter edge 80; filter fog 50" "hand-lamp off"
        "filter edge 0; filter fog 0; fog 0" "brightness 3" "brightness 0")
    {
        echo "1920 1080 tour on"
        for ((i = 0; i < 42; i++)); do
            echo "${sizes[i % 4]} ${changes[i % 7]}; wait 4"
        done
    } >tour
    compare "$bundled" tour
else
    "$kinlamp" bake "$(find "$KINLAMP_TEST_DATA/levels" -name lqdm2.map -print -quit)" -o lqdm2.kin
    awk 'NR % 25 == 0 { print "960 540 goto " $0 }' "$KINLAMP_TEST_DATA/views/lqdm2.txt" >views
    compare lqdm2.kin views
fi
