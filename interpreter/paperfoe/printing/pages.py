"""A sheet as a PDF, typeset by Typst, or as one HTML page."""

import dataclasses
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from paperfoe.files.allowance import one_job, work
from paperfoe.files.templates import filled_in
from paperfoe.language import tr
from paperfoe.meaning.program import Program, Supplied
from paperfoe.meaning.values import Picture
from paperfoe.printing.aid import RECORD_SHEET, as_designed
from paperfoe.printing.entries import data_address
from paperfoe.printing.sheet import Sheet
from paperfoe.printing.typesetting import allow_size
from paperfoe.problems import problem
from paperfoe.problems.render import harmless

HERE = Path(__file__).parent
TYPST_PAPERS = {"a4": "a4", "letter": "us-letter"}
NOT_PRINTED = ("place", "warnings", "files", "has_if")
SUFFIXES = {"image/png": "png", "image/jpeg": "jpg", "image/webp": "webp", "image/svg+xml": "svg"}


def as_pdf(sheet: Sheet, paper: str) -> bytes:
    """A picture that Typst refuses is set as its words, and joins the sheet's warnings."""
    import typst

    allow_size(sheet)
    # Typst reads nothing outside this folder, whatever an SVG links to.
    with TemporaryDirectory() as name:
        folder = Path(name)
        for template in HERE.glob("*.typ"):
            (folder / template.name).write_bytes(template.read_bytes())
        plain = Plain(sheet)
        try:
            return _typeset(plain, paper, folder)
        except typst.TypstError:
            refused = {each: why for each, file in plain.shown.items() if (why := _refusal(folder, file))}
            if not refused:
                raise
        for picture, why in refused.items():
            del sheet.files[picture]
            sheet.warnings.append(problem("aid.picture_refused", None, path=picture.path, why=why))
        return _typeset(Plain(sheet), paper, folder)


@one_job()
def as_html(sheet: Sheet, paper: str) -> bytes:
    plain = Plain(sheet)
    cards = [card for card in plain.sheet["cards"] for _ in range(card["copies"])]
    sides = [side for card in plain.sheet["cards"] for side in (card, card["back"]) if side]
    return filled_in(
        HERE / "sheet.html",
        sheet=plain.sheet,
        cards=cards,
        two_sided=any(card.back for card in sheet.cards),
        pictures=plain.addresses(),
        arts=dict.fromkeys(side["art"]["file"] for side in sides if side["art"] and side["art"]["file"]),
        paper=paper,
    ).encode()


@one_job()
def aid_html(program: Program, supplied: Supplied) -> str:
    """For the page: the aid or else the listing, and the cards, as one `<div class="aid">`."""
    sheet = as_designed(program, supplied)
    sheet.chapters = [chapter for chapter in sheet.chapters if chapter.title != tr(RECORD_SHEET)]
    plain = Plain(sheet)
    return filled_in(HERE / "fragment.html", sheet=plain.sheet, pictures=plain.addresses())


class _Addresses(dict[str, str]):
    """Each use of a picture in a page is another copy of it, so each is counted."""

    def __getitem__(self, name: str) -> str:
        address = super().__getitem__(name)
        work().spend(len(address))
        return address


class Plain:
    """A sheet as JSON holds it. A picture is its `words`, and the name of its `file` if it has one."""

    def __init__(self, sheet: Sheet) -> None:
        self.files = sheet.files
        self.shown: dict[Picture, str] = {}
        self.sheet = self._plain(sheet)

    def addresses(self) -> dict[str, str]:
        """Each picture's bytes as a `data:` address."""
        return _Addresses((name, data_address(*self.files[picture])) for picture, name in self.shown.items())

    def _plain(self, part: Any) -> Any:
        if isinstance(part, str):
            return harmless(part)
        if isinstance(part, list | tuple):
            return [self._plain(item) for item in part]
        if isinstance(part, Picture):
            if part in self.files:
                self.shown.setdefault(part, f"{len(self.shown)}.{SUFFIXES[self.files[part][1]]}")
            return {"file": self.shown.get(part), "words": harmless(part.words)}
        if isinstance(part, dict):
            return {name: self._plain(each) for name, each in part.items()}
        if dataclasses.is_dataclass(part):
            return {name: self._plain(each) for name, each in vars(part).items() if name not in NOT_PRINTED}
        return part


def _typeset(plain: Plain, paper: str, folder: Path) -> bytes:
    import typst

    for picture, name in plain.shown.items():
        (folder / name).write_bytes(plain.files[picture][0])
    inputs = {"sheet": json.dumps(plain.sheet), "paper": TYPST_PAPERS[paper]}
    pdf = typst.compile(folder / "sheet.typ", root=folder, sys_inputs=inputs, format="pdf")
    assert isinstance(pdf, bytes)
    return pdf


def _refusal(folder: Path, file: str) -> str | None:
    import typst

    (trial := folder / "trial.typ").write_bytes(b"#image(sys.inputs.file)")
    try:
        typst.compile(trial, root=folder, sys_inputs={"file": file}, format="pdf")
    except typst.TypstError as error:
        return error.message
    return None
