"""The aid and the cards, as `paperfoe print` makes them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypedDict

from paperfoe.game.options import options_of
from paperfoe.language import speaking
from paperfoe.language.codes import ENGLISH
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.aid import aid_path
from paperfoe.meaning.labels import words_for
from paperfoe.meaning.languages import language_of, languages_of
from paperfoe.meaning.program import Fact, Program
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import YES_NO, ChoiceType, without_maybe
from paperfoe.problems import Error, fail
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Trouble
from paperfoe.studio.service import offered
from paperfoe.studio.topics.publishing.giving import Download, download

if TYPE_CHECKING:
    from paperfoe.printing.sheet import Sheet

ENDINGS = {"both": "", "rules": "-rules", "cards": "-cards"}


class Printing(TypedDict):
    """`rules` is "designed" for the aid, if there is one. `options` has what is chosen or typed, by key."""

    language: str
    paper: Literal["a4", "letter"]
    rules: Literal["designed", "full", "short"]
    parts: Literal["both", "rules", "cards"]
    options: dict[str, str]


class PrintOption(TypedDict):
    """`values` has each value's label, by what `Printing` takes. If there are none, it is typed."""

    key: str
    label: str
    values: dict[str, str]


class PrintChoices(TypedDict):
    has_aid: bool
    has_cards: bool
    languages: dict[str, str]
    options: list[PrintOption]


class Preview(TypedDict):
    html: str
    cards: int
    is_two_sided: bool
    warnings: list[Trouble]


class Printed(TypedDict):
    file: Download
    warnings: list[Trouble]


@offered
def print_choices(desk: Desk) -> PrintChoices:
    program = desk.program
    return PrintChoices(
        has_aid=aid_path(program.packs[0]) is not None,
        has_cards=bool(program.decks),
        languages=languages_of(program),
        options=list(map(_option, _options(program))),
    )


@offered
def preview(desk: Desk, printing: Printing) -> Preview:
    from paperfoe.printing.pages import as_html

    sheet = _sheet(desk.program, printing)
    return Preview(
        html=as_html(sheet, printing["paper"]).decode(),
        cards=sum(face.copies for face in sheet.cards),
        is_two_sided=any(face.back for face in sheet.cards),
        warnings=list(map(desk.trouble, sheet.warnings)),
    )


@offered
def pdf(desk: Desk, printing: Printing) -> Printed:
    """Only the local form has Typst."""
    from paperfoe.printing.pages import as_pdf
    from paperfoe.printing.typesetting import font_warnings

    sheet = _sheet(desk.program, printing)
    try:
        data = as_pdf(sheet, printing["paper"])
    except Error as error:
        if error.problems[0].kind != "printing.too_large":
            raise
        fail("publishing.too_large_for_pdf", None)
    warnings = list(map(desk.trouble, [*sheet.warnings, *font_warnings(sheet)]))
    return Printed(file=download(desk, f"{_ending(printing)}.pdf", data), warnings=warnings)


@offered
def web_page(desk: Desk, printing: Printing) -> Printed:
    html = preview(desk, printing)["html"].encode()
    return Printed(file=download(desk, f"{_ending(printing)}.html", html), warnings=[])


def _ending(printing: Printing) -> str:
    language = printing["language"]
    return ENDINGS[printing["parts"]] + ("" if language == ENGLISH else f"-{language}")


def _sheet(program: Program, printing: Printing) -> Sheet:
    from paperfoe.printing.aid import as_designed
    from paperfoe.printing.composing import compose
    from paperfoe.printing.faces import only_cards

    settings = tuple(f"{key}={value}" for key, value in printing["options"].items())
    supplied = Inputs(settings=settings).supplied(program)
    with speaking(language_of(program, printing["language"])):
        if printing["rules"] == "designed":
            sheet = as_designed(program, supplied)
        else:
            sheet = compose(program, supplied, short=printing["rules"] == "short")
        if printing["parts"] == "both":
            return sheet
        return only_cards(sheet) if printing["parts"] == "cards" else replace(sheet, cards=[])


def _options(program: Program) -> list[Fact]:
    """Those that a player is offered. Printing has more, since it counts any that no rule changes."""
    from paperfoe.printing.options import options_of as unchanging

    unmarked = [fact for fact in unchanging(program) if fact.start and not fact.label.hidden]
    return list(dict.fromkeys([*options_of(program), *unmarked]))


def _option(fact: Fact) -> PrintOption:
    kind, values = without_maybe(fact.type), {}
    if kind is YES_NO:
        values = {"yes": "Yes", "no": "No"}
    elif isinstance(kind, ChoiceType):
        values = {member.key: show(member) for member in kind.members}
    label = words_for(fact)
    return PrintOption(key=fact.key, label=label[:1].upper() + label[1:], values=values)
