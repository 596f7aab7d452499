"""Shows that mypy fails wherever a new expression, step or type would be overlooked.

Each closed list is given a member that nothing handles, in a shadow of its file.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

PACKAGE = Path("interpreter/paperfoe")


class Newcomer(NamedTuple):
    """In `file`, `after` takes the place of `before`. mypy must then say `name` in each of the `walkers`."""

    name: str
    file: str
    before: str
    after: str
    walkers: str


def in_union(name: str, file: str, union: str, base: str, walkers: str) -> Newcomer:
    opening = f"\n{union}: TypeAlias = ("
    return Newcomer(name, file, opening, f"\nclass {name}({base}): ...\n{opening}{name} |", walkers)


OF_ANY_TYPE = """meaning/reading/typed.py meaning/shapes.py game/saves/encoding.py
    game/conversation/controls.py analysis/guessing.py sharing/first_card.py
    analysis/proofs/runs/unknowns.py"""
NEWCOMERS = [
    in_union(
        "NewSyntax", "syntax/tree/expressions.py", "Expression", "Node", "checker/values/expressions.py"
    ),
    in_union("NewLine", "syntax/tree/lines.py", "Line", "Node", "checker/blocks/steps.py"),
    Newcomer("new verb", "syntax/tree/lines.py", '"say", ', '"new verb", "say", ', "checker/blocks/steps.py"),
    Newcomer(
        "new change",
        "syntax/tree/lines.py",
        '["set", ',
        '["new change", "set", ',
        "checker/blocks/changes.py",
    ),
    in_union(
        "NewExpression",
        "meaning/code.py",
        "Expression",
        "Typed",
        "engine/lowering/expressions.py printing/phrases.py analysis/effects.py analysis/proofs/model.py"
        " analysis/proofs/runs/expressions.py",
    ),
    in_union(
        "NewStep",
        "meaning/bodies.py",
        "Step",
        "Code",
        "engine/lowering/steps.py printing/procedures.py analysis/effects.py meaning/bodies.py"
        " analysis/proofs/runs/steps.py",
    ),
    in_union("NewType", "meaning/types.py", "Type", "Declared", f"{OF_ANY_TYPE} engine/runtime/removal.py"),
    Newcomer(
        "NEW_BASIC", "meaning/types.py", "\n    TEXT = ", '\n    NEW_BASIC = "new"\n    TEXT = ', OF_ANY_TYPE
    ),
]


def shadows() -> dict[str, str]:
    """Each file, with its newcomers."""
    texts: dict[str, str] = {}
    for new in NEWCOMERS:
        text = texts.get(new.file) or (PACKAGE / new.file).read_text(encoding="utf-8")
        if text.count(new.before) != 1:
            sys.exit(f"{new.file} has no one place for {new.name}")
        texts[new.file] = text.replace(new.before, new.after)
    return texts


def main() -> int:
    expected = [(walker, new.name) for new in NEWCOMERS for walker in new.walkers.split()]
    with tempfile.TemporaryDirectory() as folder:
        # Of all other files, mypy then reads only the declarations.
        command = [sys.executable, "-m", "mypy", "--cache-dir", os.devnull, "--follow-imports", "silent"]
        command += sorted({str(PACKAGE / walker) for walker, _ in expected})
        for number, (file, text) in enumerate(shadows().items()):
            shadow = Path(folder, f"{number}.py")
            shadow.write_text(text, encoding="utf-8")
            command += ["--shadow-file", str(PACKAGE / file), str(shadow)]
        errors = (
            subprocess.run(command, capture_output=True, text=True).stdout.replace("\\", "/").splitlines()
        )
    missed = [
        f"{walker} lets {name} pass"
        for walker, name in expected
        if not any(line.startswith(f"{PACKAGE.as_posix()}/{walker}:") and name in line for line in errors)
    ]
    print("\n".join(missed) or f"mypy catches a forgotten case in all {len(expected)} places.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
