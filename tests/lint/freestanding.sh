#!/usr/bin/env bash
# freestanding.sh SOURCES: they compile and link for an i486 with no FPU, no C library and no
# writable data, where int32_t is long as in DJGPP.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
[[ $(uname -m) == x86_64 ]] || exit 77
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The link is a partial one, which leaves undefined all but the wide arithmetic that DOS supplies.
check() {
    gcc -m32 -march=i486 -mgeneral-regs-only -std=gnu11 -O2 -Wall -Wextra -Werror \
        -ffreestanding -fno-pic -fno-stack-protector -fno-common \
        -nostdinc -isystem "$(gcc -print-file-name=include)" -I "$root" \
        -U__INT32_TYPE__ -D__INT32_TYPE__=long -U__UINT32_TYPE__ -D__UINT32_TYPE__='unsigned long' \
        -nostdlib -r -o "$work/core.o" "$@" "$root/app/dos/runtime/arithmetic.c" || return
    nm "$work/core.o" | awk '
        $(NF - 1) == "U" && $NF !~ /^(mem(cpy|set|move|cmp)|_GLOBAL_OFFSET_TABLE_)$/ {
            print "undefined: " $NF; wrong = 1
        }
        $(NF - 1) ~ /^[bBdDC]$/ { print "writable: " $NF; wrong = 1 }
        END { exit wrong }'
}

check "$@"

while read -r offence; do
    printf '#include <stdint.h>\n%b\n' "$offence" >"$work/offence.c"
    if check "$work/offence.c" &>/dev/null; then
        echo "this should have been refused: $offence"
        exit 1
    fi
done <<'END'
#include <stdio.h>
int puts(const char *); int f(void) { return puts(""); }
int f(int x) { return x * 0.3; }
int f(void) { static int calls; return calls++; }
int *f(int32_t *x) { return x; }
END
