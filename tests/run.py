"""Set up `.venv` and run every test. Arguments go to pytest: `python3 tests/run.py -k odds`."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main():
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", ".[test]"]
    tests = [PYTHON, "-m", "pytest", "-n", "auto", *sys.argv[1:]]
    # The tests start paperfoe hundreds of times, and would otherwise compile it each time.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    return subprocess.call(install, cwd=ROOT) or subprocess.call(tests, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
