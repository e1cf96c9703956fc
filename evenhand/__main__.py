"""The `evenhand` command, and `python -m evenhand`."""

import os
import sys


def main() -> None:
    # Nothing here multiplies large matrices, and idle threads in every worker cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from evenhand._cli.main import main

    main()


if __name__ == "__main__":
    if not sys.flags.safe_path:
        sys.path.append(sys.path.pop(0))  # the working folder may have its own strategies.py
    main()
