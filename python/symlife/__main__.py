"""The `symlife` command, which the wheel installs."""

import signal
import sys

from . import _symlife


def main() -> int:
    """Run the command with the process's arguments, and return its exit status."""
    # The command handles Ctrl-C itself. Python's handler would add a traceback afterwards.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _symlife.main(["symlife", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
