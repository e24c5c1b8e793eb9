#!/bin/sh
# Install missing system packages, where that needs no password: with `desktop` those that Qt
# needs, and otherwise also the programs that the tests drive. The tests of a program that stays
# missing are skipped; under CI they fail.
set -eu

missing=""
has() { command -v "$1" >/dev/null; }

if has dpkg-query; then
    for package in libdbus-1-3 libegl1 libfontconfig1 libgl1 libxcb-cursor0 libxcb-icccm4 \
        libxcb-keysyms1 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0 fonts-dejavu-core; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    PATH="$PATH:/sbin" ldconfig -p | grep -q libglib-2.0 || missing="$missing libglib2.0-0"
fi
if [ "${1:-}" != desktop ]; then
    has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || missing="$missing postgresql"
    for program in pgbouncer nginx openssl; do
        has $program || [ -x /usr/sbin/$program ] || missing="$missing $program"
    done
    has chromium || has chromium-browser || has google-chrome || missing="$missing chromium"
    has firefox-esr || has firefox || missing="$missing firefox-esr"
    has npm || missing="$missing nodejs npm"
fi
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ]; then as_root="env"; else as_root="sudo -n env"; fi
apt() { $as_root DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >/dev/null </dev/null; }
echo "Installing system packages:$missing" >&2
# shellcheck disable=SC2086
if ! has apt-get || ! apt update || ! apt install -y --no-install-recommends $missing; then
    echo "Could not install:$missing. Install them yourself: what needs them cannot run." >&2
fi
