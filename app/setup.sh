# shellcheck shell=bash
# What the run scripts share: installing packages and building. Progress goes to standard error,
# standard input is left for the program, and the working folder does not change.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
architecture=$(dpkg --print-architecture 2>/dev/null || uname -m)

# Debian builds Embree only for these. Elsewhere meson.build leaves the baker out.
can_bake() {
    [[ $architecture == @(amd64|arm64|x86_64|aarch64) ]]
}

player_libraries=(libc6-dev libdrm-dev libevdev-dev libinih-dev libpng-dev libseat-dev)
packages=(gcc meson ninja-build pkg-config "${player_libraries[@]}")
if can_bake; then
    packages+=(libembree-dev libstb-dev libassimp-dev libmeshoptimizer-dev libwebp-dev
        libjansson-dev)
fi
if [[ -n ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then
    packages+=(libsdl2-dev) # for the window, which a console machine can do without
fi
# shellcheck disable=SC2034 # for the scripts that build for DOS
dos_packages=(binutils-djgpp dosbox nasm python3)

say() {
    echo "${0}: $*" >&2
}

has_apt() {
    command -v apt-get dpkg-query >/dev/null && [[ -e /etc/debian_version ]]
}

missing_packages() {
    local states package
    states=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null)
    for package; do
        [[ $'\n'$states == *$'\n'"$package installed"* ]] || echo "$package"
    done
}

# Installs those of `packages` that are missing. Without apt, build() lists them if it fails.
install_packages() {
    has_apt || return 0
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    mapfile -t missing < <(missing_packages "${packages[@]}" || true)
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    say "installing ${missing[*]}"
    "${apt[@]}" update || say "some package lists are out of date; trying anyway"
    "${apt[@]}" install --yes --no-install-recommends --no-remove "${missing[@]}" && return
    say "could not install them; as root, run: apt-get install ${missing[*]}"
    return 1
} >&2 </dev/null

# Starts afresh unless FOLDER was set up for this checkout, where it is now, with these options,
# and with SDL2 there or missing as it is now.
configure() {
    local folder=$1 log stamp=$*
    pkg-config --exists sdl2 2>/dev/null && stamp+=" with SDL2"
    [[ -f $folder/configured && $(<"$folder/configured") == "$stamp" ]] && return
    say "setting up ${folder##*/}"
    rm -rf "$folder"
    if ! log=$(meson setup "$folder" "$root" "${@:2}" 2>&1); then
        echo "$log"
        say "the build needs these packages, by their names in Debian: ${packages[*]}"
        return 1
    fi
    echo "$stamp" >"$folder/configured"
}

# build FOLDER [MESON OPTIONS]. It is silent if nothing has changed. Two at once take turns.
build() {
    local folder=$1
    flock 9
    configure "$@" || return
    [[ $(ninja -C "$folder" -n) == *"no work to do"* ]] || ninja -C "$folder"
} >&2 </dev/null 9<"$root/meson.build"
