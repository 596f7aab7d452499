"""How many programs, claims and games the generated tests make."""

import os

THOROUGHNESS = int(os.environ.get("PAPERFOE_THOROUGHNESS", "1"))
"""It multiplies each count. A longer run starts with the cases of a shorter one."""


def seeds(count):
    return range(count * THOROUGHNESS)


def batches(size, count=1):
    """Ranges of seeds. Each has the same size in any run, so that a test can ask as much of each."""
    return [range(number * size, (number + 1) * size) for number in seeds(count)]
