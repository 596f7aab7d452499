"""Shows that mypy fails wherever a new expression, step or type would be overlooked.

Each closed union is given a member that nothing handles, in a shadow of its file.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

PACKAGE = Path("interpreter/paperfoe")
NEWCOMERS = {
    # The file that has the union: its name, the new member's base, and the files that must then fail.
    "meaning/code.py": (
        "Expression",
        "Typed",
        [
            "engine/lowering/expressions.py",
            "printing/phrases.py",
            "analysis/effects.py",
            "analysis/proofs/model.py",
        ],
    ),
    "meaning/bodies.py": (
        "Step",
        "Code",
        ["engine/lowering/steps.py", "printing/procedures.py", "analysis/effects.py", "meaning/bodies.py"],
    ),
    "meaning/types.py": (
        "Type",
        "Declared",
        [
            "meaning/reading/typed.py",
            "engine/shapes.py",
            "engine/removing.py",
            "game/stored.py",
            "game/prompts.py",
        ],
    ),
    "syntax/tree/expressions.py": ("Expression", "Node", ["meaning/checking/expressions.py"]),
    "syntax/tree/lines.py": ("Line", "Node", ["meaning/checking/steps.py"]),
}


def with_newcomer(file: str, union: str, base: str) -> tuple[str, str]:
    """The newcomer's name, and the text of the file with it."""
    name = f"Forgotten{file.title().translate(dict.fromkeys(b'/.'))}"
    before, opening, after = (
        (PACKAGE / file).read_text(encoding="utf-8").partition(f"\n{union}: TypeAlias = (")
    )
    if not opening:
        sys.exit(f"{file} has no union {union}")
    return name, f"{before}\nclass {name}({base}): ...\n{opening}{name} |{after}"


def main() -> int:
    command, expected = [sys.executable, "-m", "mypy"], []
    with tempfile.TemporaryDirectory() as folder:
        for file, (union, base, walkers) in NEWCOMERS.items():
            name, text = with_newcomer(file, union, base)
            shadow = Path(folder, f"{name}.py")
            shadow.write_text(text, encoding="utf-8")
            command += ["--shadow-file", str(PACKAGE / file), str(shadow)]
            expected += [(walker, name, union) for walker in walkers]
        errors = subprocess.run([*command, "--cache-dir", folder], capture_output=True, text=True).stdout
    lines = errors.replace("\\", "/").splitlines()
    missed = [
        f"{walker} lets a new {union} pass"
        for walker, name, union in expected
        if not any(line.startswith(f"{PACKAGE.as_posix()}/{walker}:") and name in line for line in lines)
    ]
    print("\n".join(missed) or f"mypy catches a forgotten case in all {len(expected)} places.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
