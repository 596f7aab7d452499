"""What the browser tests need from outside. Downloads stay in pytest's cache between runs."""

import os

import pytest

from paperfoe.problems import Error


def lacking(reason):
    if os.environ.get("PAPERFOE_REQUIRE_BROWSER") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def fetched(get):
    """The result of `editor_files`, `pyodide_folder` or `solver_wheel`. Without it, the test is skipped."""
    try:
        return get()
    except Error as error:
        lacking(str(error))
