#!/usr/bin/env bash
# test_run.sh BUILD: the benchmark prints a row for the bake, and one for each way of drawing.
set -euo pipefail
[[ -n ${KINLAMP_TEST_DATA:-} ]] || exit 77
table=$("$(dirname "$0")/run" --build "$1" --levels lqdm11 --sizes 320x200 --threads 1 2 \
    --no-dos)
echo "$table"
grep -qE '^\| lqdm11 (\| [0-9.]+ ){4}\|$' <<<"$table"
[[ $(grep -cE '^\| 320x200 \| scalar \| [12] \| lqdm11 (\| [0-9.]+ ){7}\| \w{8} \|$' <<<"$table") == 2 ]]
table=$("$(dirname "$0")/models" --build "$1" --rows bunny)
echo "$table"
grep -qE '^\| bunny (\| [0-9.]+ ){6}\| 2[3-7]% \|$' <<<"$table"
