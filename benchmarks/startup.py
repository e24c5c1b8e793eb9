"""Time from starting `mastermind` to its first prompt, warm. Needs a POSIX pseudo-terminal."""

import os
import pty
import statistics
import subprocess
import sys
import tempfile
import time

assert sys.platform != "win32", "This needs a pseudo-terminal."

RUNS = 30


def first_prompt_ms(home: str, terminal: bool) -> float:
    ours, theirs = pty.openpty() if terminal else os.pipe()
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "mastermind"],
        stdin=theirs if terminal else subprocess.PIPE,
        stdout=theirs,
        env={**os.environ, "MASTERMIND_HOME": home, "TERM": "xterm-256color"},
    ) as game:
        os.close(theirs)
        seen = b""
        while b"Guess 1:" not in seen:
            seen += os.read(ours, 65536) or sys.exit("The game ended before its prompt.")
        elapsed = time.perf_counter() - started
        game.kill()
    os.close(ours)
    return elapsed * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        for label, terminal in (("terminal", True), ("pipe", False)):
            times = [first_prompt_ms(home, terminal) for _ in range(RUNS + 1)][1:]
            print(f"{label}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
