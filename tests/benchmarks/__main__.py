"""Run every benchmark, or those named: python -m tests.benchmarks [NAME ...]"""

import importlib
import sys
from pathlib import Path

names = [path.stem.removeprefix("bench_") for path in sorted(Path(__file__).parent.glob("bench_*"))]
for name in sys.argv[1:] or names:
    module = importlib.import_module(f"tests.benchmarks.bench_{name}")
    print(f"{name}: {module.__doc__.splitlines()[0]}", flush=True)
    module.main()
