#!/bin/sh
# Installs or upgrades tablebox on a Raspberry Pi, from the checkout or the card that holds this script.
# A copy with Windows line ends runs itself without them. The # keeps this line's own CR harmless.
[ -n "${TABLEBOX_CR_REMOVED:-}" ] || ! grep -q "$(printf '\r')" "$0" || TABLEBOX_CR_REMOVED=1 exec sh -c "$(tr -d '\r' <"$0")" "$0" "$@" #
set -eu
umask 022 # the service's user must be able to read what root makes here
unset PYTHONPATH PYTHONHOME
export PYTHONNOUSERSITE=1 DEBIAN_FRONTEND=noninteractive

usage="usage: sudo sh systemd/install.sh [--dry-run] [--i2s-speaker | --no-i2s-speaker]"
root=${TABLEBOX_TEST_ROOT:-}
python=$root/usr/bin/python3 # the one that apt's packages are for, whatever PATH says
home=$root/opt/tablebox
here=$(dirname "$(readlink -f "$0")")
checkout=$(dirname "$here")

fail() { echo "tablebox: $1" >&2; exit "${2:-1}"; }

dry_run=
for word in "$@"; do
    case $word in
        --dry-run) dry_run=yes ;;
        --i2s-speaker | --no-i2s-speaker) ;;
        -h | --help) echo "$usage"; exit ;;
        *) fail "$usage" 2 ;;
    esac
done
[ -z "$root" ] || set -- "$@" --root "$root"
if [ "${here##*/}" = tablebox-install ]; then
    from_card=yes source=$here/program.zip
else
    from_card='' source=$checkout
    [ -d "$checkout/tablebox" ] || fail "run the script that is in a checkout of tablebox" 2
fi
grep -qs '^Raspberry Pi' "$root/proc/device-tree/model" || fail "this is not a Raspberry Pi" 2
# How the names of this Python's wheels end. `uname` will not do: 32-bit systems may have a 64-bit kernel.
if [ ! -f "$root/boot/firmware/config.txt" ] || ! tag=$("$python" -c '
import sys, sysconfig
assert sys.version_info >= (3, 11)
print("cp%d%d-*_" % sys.version_info[:2] + sysconfig.get_config_var("MULTIARCH").split("-")[0])' 2>/dev/null); then
    fail "this needs Raspberry Pi OS Bookworm or newer, with /boot/firmware mounted" 2
fi

# Runs a module of the new tablebox with the given Python, and leaves nothing of root's beside it.
run_module() (
    cd /
    interpreter=$1
    shift
    PYTHONPATH=$source "$interpreter" -B -m "$@"
)

# Installs those of the packages that are missing. first-boot/run.sh shows the lines with ==.
install_packages() {
    missing=
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "== Downloading system packages"
    dpkg --configure -a || true # finishes a run of apt that was cut short
    # shellcheck disable=SC2086
    { apt-get update && apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends $missing; } && return
    [ -n "$from_card" ] ||
        fail "the system packages could not be downloaded: check the network and the Pi's date, then run this again"
    # At this exit code, run.sh tries again.
    fail "this system needs the internet once, to download pygame, and that has failed. Plug in a network cable, or write the card again with Raspberry Pi OS Lite (64-bit), Trixie or Bookworm, which needs no network" 75
}

if [ -n "$dry_run" ]; then
    echo "would build and try this version in $home, with what it needs, unless it is there already"
    # Naming both places spares an import that only the finished venv can satisfy.
    run_module "$python" tablebox install "$@" --config /dev/null --state-dir /dev/null
    exit
fi

[ "$(id -u)" = 0 ] || fail "run this again with sudo" 2
mkdir -p "$home/releases"
home=$(readlink -e "$home")
exec 9<"$home"
flock -n 9 || fail "another install is running"

work=$home/work # not in /tmp, which is a small part of a small Pi's memory
built=
current() { readlink -e "$home/current" || true; }
trap 'rm -rf "$work"; [ -z "$built" ] || [ "$built" = "$(current)" ] || rm -rf "$built"' EXIT
trap 'exit 130' HUP INT TERM
rm -rf "$work"

if [ -n "$from_card" ]; then
    echo "== Checking the card"
    cd "$here"
    sha256sum --check --strict --quiet SHA256SUMS ||
        fail 'the copy on the card is damaged: run "tablebox prepare-card" again'
else
    mkdir "$work"
    cd "$work"
    run_module "$python" tablebox.pi.card.archive >program.zip
fi
stamp=$({ echo "$tag" && cat program.zip; } | sha256sum | cut -c 1-12)

# Makes the venv $built of program.zip and those of the wheels beside it that fit this system.
build() {
    if [ -z "$from_card" ]; then
        install_packages python3-venv python3-lgpio python3-spidev
        echo "== Downloading the libraries"
        { "$python" -m venv pip && run_module "$work/pip/bin/python" tablebox.pi.card.wheels "$work"; } ||
            fail "the libraries could not be downloaded, so the box is as it was"
    fi
    # shellcheck disable=SC2231 # the tag is a pattern
    for wheel in "$PWD"/*-any.whl "$PWD"/*-$tag.whl; do
        [ ! -f "$wheel" ] || set -- "$@" "$wheel"
    done
    case $* in
        */pygame-*) ;;
        *) install_packages python3-pygame python3-lgpio python3-spidev ;;
    esac
    echo "== Unpacking"
    # A venv cannot be moved, so each is built where it stays, and a link chooses among them.
    built=$(mktemp -d "$home/releases/$stamp-XXXX")
    chmod 755 "$built"
    run_module "$python" tablebox.pi.release "$built" "$PWD/program.zip" "$@" ||
        fail "tablebox could not be unpacked, so the box is as it was: the card may be full"
}

previous=$(current)
case $previous in
    */"$stamp"-*) "$previous/bin/python" -I -m tablebox.pi.smoke && release=$previous || release= ;;
    *) release= ;;
esac
if [ -z "$release" ]; then
    build
    release=$built
    echo "== Trying it out"
    "$release/bin/python" -I -m tablebox.pi.smoke || fail "the trial failed, so the box is as it was"
    sync -f "$release" # a power cut must not leave the link pointing at empty files
fi

echo "== Setting up the service"
"$release/bin/tablebox" install "$@" && exit
if [ -n "$previous" ] && [ "$previous" != "$(current)" ]; then
    echo "Going back to the version that was there before." >&2
    "$previous/bin/tablebox" install ${root:+--root "$root"}
fi
exit 1
