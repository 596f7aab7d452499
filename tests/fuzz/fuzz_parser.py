"""Fuzzes the parser and the formatter. It needs `pip install atheris`, and is not part of the test suite.

    python tests/fuzz/fuzz_parser.py CORPUS_FOLDER -max_total_time=600

Keep each finding as a case in tests/syntax/.
"""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent))

with atheris.instrument_imports(include=["paperfoe.syntax"]):
    import paperfoe.syntax.slips  # noqa: F401
    from paperfoe.files.finding import shipped
    from syntax.promises import check_cell, check_file


def try_one(data):
    text = data.decode("utf-8", "ignore").replace("\r", "\n")
    check_file(text)
    check_cell(text.rpartition("\n")[2])


def seed(corpus):
    texts = [path.read_text(encoding="utf-8") for path in sorted(shipped("rules").rglob("*.rules"))]
    slips = (Path(__file__).parent.parent / "syntax/slips.txt").read_text(encoding="utf-8")
    pieces = [piece for text in texts for piece in text.split("\n\n")]
    pieces += [f"steps s:\n{line.partition('  << ')[0]}" for line in slips.splitlines()]
    corpus.mkdir(parents=True, exist_ok=True)
    for number, piece in enumerate(pieces):
        (corpus / f"seed-{number}").write_text(piece, encoding="utf-8")


if __name__ == "__main__":
    seed(Path(sys.argv[1]))
    atheris.Setup([sys.argv[0], "-max_len=300", "-timeout=5", *sys.argv[1:]], try_one)
    atheris.Fuzz()
