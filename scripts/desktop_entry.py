"""What the standalone build runs. With no arguments it is the desktop app."""

import multiprocessing
import sys

from mastermind.cli.app import main

if __name__ == "__main__":
    multiprocessing.freeze_support()
    sys.argv[1:] = sys.argv[1:] or ["desktop"]
    main()
