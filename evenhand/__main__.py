"""The `evenhand` command, and `python -m evenhand`."""

import gc
import os
import sys

GC_THRESHOLD = 200_000


def main() -> None:
    # Nothing here multiplies large matrices, and idle threads in every worker cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage. Collecting among them, and again on the way out,
    # takes a fifth of a short run.
    gc.set_threshold(GC_THRESHOLD)
    from evenhand._cli.main import main
    from sim.interrupts import has_abandoned_threads

    try:
        main()
    except SystemExit as ending:
        if has_abandoned_threads():  # which may crash a tidy exit, by running what it unloads
            sys.stdout.flush()
            os._exit(int(ending.code or 0))
        raise
    finally:
        gc.freeze()


if __name__ == "__main__":
    if not sys.flags.safe_path:
        sys.path.append(sys.path.pop(0))  # the working folder may have its own strategies.py
    main()
