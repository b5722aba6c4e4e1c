"""Runs every benchmark, on figures of our own: python -m bench"""

import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if not module.name.startswith("_") and hasattr(import_module(f"bench.{module.name}"), "main"):
            print(f"\n{module.name}", flush=True)
            subprocess.run([sys.executable, "-m", f"bench.{module.name}"], check=True)
