"""What each runaway pack costs before a limit stops it: python tests/benchmarks/limits.py [WORDS OF A NAME]

Each is a whole `paperfoe run`, plain and with `--why`, at the default limits. Times are the processor's.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from engine.runaways import RUNAWAYS, rules_of

MOST_SECONDS, MOST_MEGABYTES = 5, 512


def measured(*arguments):
    """The limit that a command says it met, if any, and its seconds and megabytes."""
    command = [sys.executable, "-m", "paperfoe", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as child:
        said = child.stdout.read()
        used = os.wait4(child.pid, 0)[2]
    limit = re.search(r"--limit (\w+)=N", said)
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return limit[1] if limit else "", used.ru_utime + used.ru_stime, megabytes


def main():
    results = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "runaway.rules"
        for name in (name for name in RUNAWAYS if any(words in name for words in sys.argv[1:] or [""])):
            path.write_text(rules_of(name), encoding="utf-8")
            both = [measured("run", path, "--seed", 1, *flags) for flags in ([], ["--why"])]
            print(
                f"{name:<32}",
                *(f"{limit:<12} {took:4.1f} s {size:4.0f} MB " for limit, took, size in both),
                flush=True,
            )
            results += both
    limits, seconds, megabytes = zip(*results, strict=True)
    print(f"{len(results) // 2} packs; at most {max(seconds):.1f} s and {max(megabytes):.0f} MB")
    stopped = all(limits)
    return not (stopped and max(seconds) <= MOST_SECONDS and max(megabytes) <= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
