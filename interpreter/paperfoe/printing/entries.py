"""What a listing and an aid share: a block's body in its fitting form, the title, credits and pictures."""

from base64 import b64encode

from paperfoe.meaning import bodies
from paperfoe.meaning.code import Code, Expression
from paperfoe.meaning.pictures import picture_file
from paperfoe.meaning.program import Program
from paperfoe.meaning.telling import told
from paperfoe.meaning.types import Declared
from paperfoe.printing.chances import Chances
from paperfoe.printing.choices import add_choice
from paperfoe.printing.decisions import add_rules, add_value
from paperfoe.printing.phrases import Phrases
from paperfoe.printing.procedures import procedure
from paperfoe.printing.sentences import tr_words
from paperfoe.printing.sheet import Chapter, Face, Line, Sheet, SheetEntry
from paperfoe.printing.tables import add_table
from paperfoe.problems import Problem, problem


def add_body(
    entry: SheetEntry,
    body: Expression | bodies.Rules | bodies.Table | bodies.Choose | bodies.Steps,
    say: Phrases,
    chances: Chances | None,
    *,
    may_chart: bool = True,
) -> None:
    match body:
        case bodies.Steps():
            entry.lines = procedure(body, say) or [Line(tr_words("Do nothing."))]
        case bodies.Rules():
            add_rules(entry, body, say, may_chart=may_chart)
        case bodies.Table():
            add_table(entry, body, say, chances)
        case bodies.Choose():
            add_choice(entry, body, say)
        case _:
            add_value(entry, body, say)


def still_named(thing: Declared, part: Code) -> Problem:
    return problem("printing.hidden_is_named", part.place, name=thing.name)


def data_address(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def titled(program: Program, chapters: list[Chapter], cards: list[Face], warnings: list[Problem]) -> Sheet:
    manifests = [pack.manifest for pack in program.packs if pack.manifest]
    credits = (
        " · ".join(filter(None, (f"{each.name} {each.version}", ", ".join(each.authors), each.license)))
        for each in (*manifests, *(pack.manifest for pack in program.used if pack.manifest))
    )
    title = " + ".join(told(pack.title) for pack in program.packs)
    description = " ".join(told(each.description) for each in manifests)
    files = {each: file for each in program.pictures.values() if (file := picture_file(program, each))}
    return Sheet(title, description, "; ".join(credits), chapters, cards, warnings, files=files)
