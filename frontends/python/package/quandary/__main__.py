"""The `quandary` command."""

import signal
import sys

from ._quandary import run_command


def main() -> None:
    """Run the command line, which handles Ctrl-C itself."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(["quandary", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
