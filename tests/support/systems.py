"""What one system can do and another cannot. A test that needs it is skipped there, with the reason."""

import os
import tempfile
from pathlib import Path

import pytest

WINDOWS = os.name == "nt"


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=f"not on Windows: {reason}")


def slashed(text):
    """With paths as the tests and the manual write them."""
    return text.replace(os.sep, "/")


def link(path, target):
    try:
        path.symlink_to(Path(target), (path.parent / target).is_dir())
    except OSError:
        if not WINDOWS:
            raise
    if not path.is_symlink():
        pytest.skip("this account may not make symbolic links")


def needs_twins(one, other, near):
    with tempfile.TemporaryDirectory(dir=near) as folder:
        Path(folder, one).touch()
        if Path(folder, other).exists():
            pytest.skip(f"this disk takes {one!a} and {other!a} for one name")
