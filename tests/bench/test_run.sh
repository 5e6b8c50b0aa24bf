#!/usr/bin/env bash
# test_run.sh BUILD: the benchmark prints the rows that are asked for, with figures in them.
set -euo pipefail
[[ -n ${KINLAMP_TEST_DATA:-} ]] || exit 77
table=$("$(dirname "$0")/run" --build "$1" --runs 1 --parts frames convert bakes models \
    --only lqdm11 bunny)
echo "$table"
grep -qE '^\| scalar \| [0-9.]+ ms, [0-9.]+x \| 1.6x \|$' <<<"$table"
grep -qE '^\| scalar (\| [0-9.]+ ){4}\|$' <<<"$table"
grep -qE '^\| lqdm11 (\| [0-9.]+ ){4}\|$' <<<"$table"
grep -qE '^\| bunny (\| [0-9.]+ ){6}\| 2[3-7]% \|$' <<<"$table"
