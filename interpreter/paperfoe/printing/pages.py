"""A sheet as a PDF, typeset by Typst, or as one HTML page."""

import dataclasses
import json
from pathlib import Path
from typing import Any

from paperfoe.files.templates import filled_in
from paperfoe.printing.sheet import Sheet
from paperfoe.printing.typesetting import allow_size
from paperfoe.problems.render import harmless

HERE = Path(__file__).parent
TYPST_PAPERS = {"a4": "a4", "letter": "us-letter"}
NOT_PRINTED = ("place", "warnings")


def as_pdf(sheet: Sheet, paper: str) -> bytes:
    import typst

    allow_size(sheet)
    inputs = {"sheet": json.dumps(_plain(sheet)), "paper": TYPST_PAPERS[paper]}
    pdf = typst.compile((HERE / "sheet.typ").read_bytes(), sys_inputs=inputs, format="pdf")
    assert isinstance(pdf, bytes)
    return pdf


def as_html(sheet: Sheet, paper: str) -> bytes:
    plain = _plain(sheet)
    cards = [card for card in plain["cards"] for _ in range(card["copies"])]
    return filled_in(HERE / "sheet.html", sheet=plain, cards=cards, paper=paper).encode()


def _plain(part: Any) -> Any:
    """As JSON holds it."""
    if isinstance(part, str):
        return harmless(part)
    if isinstance(part, list | tuple):
        return [_plain(item) for item in part]
    return (
        {name: _plain(value) for name, value in vars(part).items() if name not in NOT_PRINTED}
        if dataclasses.is_dataclass(part)
        else part
    )
