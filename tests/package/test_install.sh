#!/usr/bin/env bash
# test_install.sh BUILD: an installed copy stands alone, and so does a player built with no baker.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO"' ERR
cd "$work"
export XDG_CACHE_HOME=$work/cache

meson install -C "$build" --no-rebuild --quiet --destdir "$work/staged"
mv staged/usr/local "a prefix"
grep -rlF "$checkout" "a prefix" && false
ln -s "a prefix/bin/kinlamp" kinlamp
./kinlamp shot --vga -o installed.ppm
"$build/app/kinlamp" shot --vga -o built.ppm
cmp installed.ppm built.ppm
cat >floor.map <<'END'
{
"classname" "worldspawn"
{
( -64 0 0 ) ( -64 1 0 ) ( -64 0 1 ) stone 0 0 0 1 1
( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) stone 0 0 0 1 1
( 0 -64 0 ) ( 0 -64 1 ) ( 1 -64 0 ) stone 0 0 0 1 1
( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) stone 0 0 0 1 1
( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) stone 0 0 0 1 1
( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) stone 0 0 0 1 1
}
}
END
[[ $(./kinlamp info floor.map --json) == *'"sealed": false'* ]]

# The bundled level's source has all that it names beside it, as an editor needs.
cp -r "a prefix/share/kinlamp/lighthouse" mine
grep -F ../ mine/lighthouse.map && false
"a prefix/libexec/kinlamp/kinlamp-bake" mine/lighthouse.map --rough -o mine.kin 2>said
[[ ! -s said ]]

# Without its own baker and level it fails, so those are the ones it used.
mv "a prefix"/share/kinlamp/*.kin bundled.kin
rm -r "a prefix/libexec"
./kinlamp info && false
./kinlamp bake floor.map -o floor.kin && false

meson setup alone "$checkout" -Dbaker=false -Doptimization=0 --prefix "$work/player" >/dev/null
meson install -C alone >/dev/null
[[ -z $(find player -name kinlamp-bake -o -name '*.kin') ]]
[[ -f player/include/kinlamp.h && $(find player -name 'libkinlamp.*' | wc -l) == 4 ]]
[[ $(ldd player/bin/kinlamp) != *@(embree|gomp|stb|SDL)* ]]
player/bin/kinlamp shot bundled.kin --vga -o alone.ppm
cmp alone.ppm built.ppm
player/bin/kinlamp info floor.map 2>said && false
[[ $(wc -l <said) == 1 && $(<said) == *"no kinlamp-bake"* ]]
