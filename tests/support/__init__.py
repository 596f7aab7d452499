"""What the tests of several areas share. Here: programs made from text."""

from textwrap import dedent

from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from paperfoe.problems import Error


def pack_of(text, name="bot", files=None):
    """`files` maps further paths to their text or bytes."""
    contents = {f"{name}.rules": dedent(text), **(files or {})}
    as_bytes = {path: data if isinstance(data, bytes) else data.encode() for path, data in contents.items()}
    return Pack.from_contents(name, as_bytes)


def checked(text, addons=None, files=None):
    """The program, with or without problems. `addons` maps each add-on's name to its rules."""
    others = (pack_of(rules, name) for name, rules in (addons or {}).items())
    return check_packs([pack_of(text, files=files), *others])


def problems_of(text, addons=None, files=None):
    return checked(text, addons, files).problems


def program_of(text, addons=None, files=None):
    program = checked(text, addons, files)
    if program.problems:
        raise Error(program.problems)
    return program
