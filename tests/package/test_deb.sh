#!/usr/bin/env bash
# test_deb.sh BUILD PREFIX VERSION: the package is sound, and needs no desktop.
set -euo pipefail
[[ -e /etc/debian_version ]] || exit 77
checkout=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO"' ERR
cd "$work"

"$checkout/app/package/debian/pack" "$@" --no-rebuild
deb=$build/kinlamp_$3_$(dpkg --print-architecture).deb
lintian --allow-root --fail-on error,warning "$deb"

depends=$(dpkg-deb --field "$deb" Depends)
[[ $depends == *libdrm2* && $depends != *sdl* ]]
dpkg-deb --extract "$deb" tree
[[ -z $(find tree -type f -name '*.so') || $(dpkg-deb --field "$deb" Recommends) == libsdl2* ]]

[[ $(tree/usr/bin/kinlamp --version) == "kinlamp $3" ]]

# The library is there with or without the baker. pkg-config leaves out the system's own folders.
libraries=$(dirname "$(find "$work/tree" -name libkinlamp.a)")
[[ $(PKG_CONFIG_LIBDIR=$libraries/pkgconfig pkg-config --cflags --libs kinlamp) == "-lkinlamp"* ]]
cc tree/usr/share/doc/kinlamp/examples/hello.c -I tree/usr/include -L "$libraries" -lkinlamp -o hello
[[ $(LD_LIBRARY_PATH=$libraries ./hello none.kin a.ppm 2>&1 || true) == "hello: none.kin: No such"* ]]

if [[ ! -e $build/app/kinlamp-bake ]]; then
    [[ $depends != *libembree* && $(dpkg-deb --field "$deb" Description) == *"player alone"* ]]
    exit
fi
[[ $depends == *libembree* && $(dpkg-deb --field "$deb" Description) == *"the baker"* ]]
tree/usr/bin/kinlamp info >/dev/null
tree/usr/bin/kinlamp bake "$checkout/tests/support/room.map" -o room.kin
