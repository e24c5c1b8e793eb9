#!/bin/sh
# Install the system programs that the tests drive, where that needs no password.
# The tests of a program that stays missing are skipped; under CI they fail.
set -eu

missing=""
has() { command -v "$1" >/dev/null; }
has_postgres() {
    has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1
}
has_postgres || missing="$missing postgresql"
has chromium || has chromium-browser || has google-chrome ||
    missing="$missing chromium fonts-dejavu-core"
has npm || missing="$missing nodejs npm"
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ]; then as_root="env"; else as_root="sudo -n env"; fi
apt() { $as_root DEBIAN_FRONTEND=noninteractive apt-get -qq "$@" >&2 </dev/null; }
echo "Installing system packages:$missing" >&2
# shellcheck disable=SC2086
if ! has apt-get || ! apt update || ! apt install -y --no-install-recommends $missing; then
    echo "Could not install:$missing. Install them yourself, or their tests are skipped." >&2
fi
