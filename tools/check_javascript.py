"""Lint, format-check and type-check the JavaScript and CSS under src/. It needs Node and npm.

    python -m tools.check_javascript [--write]

The scene's types are made afresh from the Python classes, so they cannot be stale. `--write` formats.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from tools.page_types import declarations

ROOT = Path(__file__).resolve().parent.parent
TOOLING = ROOT / "tools" / "javascript"
PROGRAMS = TOOLING / "node_modules" / ".bin"


def _run(program: str, *arguments: str, found_in: Path | None = None, folder: Path = ROOT) -> int:
    executable = shutil.which(program, path=found_in)
    if executable is None:
        sys.exit(f"{program} was not found. This check needs Node and npm.")
    return subprocess.run([executable, *arguments], cwd=folder, check=False).returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="format, and make Biome's safe fixes")
    fixing = ["--write"] if parser.parse_args().write else []
    if failed := _run("npm", "install", "--no-audit", "--no-fund", "--loglevel=error", folder=TOOLING):
        return failed
    types = ROOT / "build" / "wire.d.ts"
    types.parent.mkdir(exist_ok=True)
    types.write_text(declarations(), encoding="utf-8")
    linted = _run("biome", "check", "--error-on-warnings", *fixing, found_in=PROGRAMS)
    return _run("tsc", found_in=PROGRAMS) or linted


if __name__ == "__main__":
    sys.exit(main())
