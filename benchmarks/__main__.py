"""Run every benchmark module of this package, or the named ones."""

import argparse
import importlib
import pkgutil
from pathlib import Path

import benchmarks

modules = [m.name for m in pkgutil.iter_modules(benchmarks.__path__)]
available = [name.removeprefix("bench_") for name in modules if name.startswith("bench_")]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", help=f"any of: {', '.join(available)}")
parser.add_argument("--dotmark", type=Path, help="a DOTmark folder, in place of generated images")

if __name__ == "__main__":
    options = parser.parse_args()
    for name in options.names or available:
        if name not in available:
            parser.error(f"there is no benchmark called {name}")
        module = importlib.import_module(f"benchmarks.bench_{name}")
        print(f"\n## {module.__doc__.splitlines()[0]}\n", flush=True)
        module.run(options)
