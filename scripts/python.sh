# shellcheck shell=sh
# Sourced by `run` and `check` with $root and $pins set. Leaves a ready $python.
: "${root:?}" "${pins:?}"
python=$root/.venv/bin/python

is_ready() {
    [ -x "$python" ] &&
        [ "$(cat "$root/.venv/home.stamp" 2>/dev/null)" = "$root" ] &&
        cat "$root/pyproject.toml" "$root/$pins" | cmp -s - "$root/.venv/$pins.stamp"
}

set_up() {
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$candidate" "$root/scripts/environment.py" "$pins"
            return
        fi
    done
    echo "Mastermind needs Python 3.11 or later, and none was found on the PATH." >&2
    return 1
}

is_ready || set_up </dev/null || exit 1
