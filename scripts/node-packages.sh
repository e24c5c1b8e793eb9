#!/bin/sh
# Install the packages of package-lock.json, unless they are there. Run it from the project's root.
set -eu
if ! cmp -s package-lock.json node_modules/installed.stamp; then
    npm ci --no-audit --no-fund --ignore-scripts --loglevel=error >&2
    cp package-lock.json node_modules/installed.stamp
fi
