"""`choose` as a priority list, with any priorities matrix as a grid."""

from paperfoe.language import marked, tr
from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Expression
from paperfoe.meaning.types import ChoiceType
from paperfoe.printing.decisions import giving, with_reason
from paperfoe.printing.phrases import Phrases
from paperfoe.printing.procedures import if_words, leading_to, naming, reason_for
from paperfoe.printing.sentences import tr_words
from paperfoe.printing.sheet import Grid, Line, SheetEntry, Words, strong, words
from paperfoe.printing.tables import test_words
from paperfoe.printing.vocabulary import label_of

TIES = {
    "first": marked("If several are left, take the first."),
    "roll": marked("If several are left, roll between them."),
    "ask": marked("If several are left, you choose."),
    "keep all": marked("Take all that are left."),
}
ENDS = {
    "highest": (marked("**Prefer the highest**: {value}"), marked("**Highest**: {value}")),
    "lowest": (marked("**Prefer the lowest**: {value}"), marked("**Lowest**: {value}")),
}
"""In a listing, and on an aid."""
ENDS_OF_CHOICE = {
    "highest": (
        marked("**Prefer the last among the {kind} words**: {value}"),
        marked("**Last among the {kind} words**: {value}"),
    ),
    "lowest": (
        marked("**Prefer the first among the {kind} words**: {value}"),
        marked("**First among the {kind} words**: {value}"),
    ),
}
MARK = "●"


def add_choice(entry: SheetEntry, choice: bodies.Choose, say: Phrases) -> None:
    each = say.clauses((code.Each(choice.place, choice.candidate, choice.source, None),))
    start = tr_words("Start with each {each}.", each=each)
    lines = [*(naming(let, say) for let in choice.before), Line(start), *_narrowing_lines(choice, say)]
    if choice.list_all:
        entry.lead = tr_words(
            "Put in order all that are not struck out. A lower line only breaks the ties of a higher one."
        )
    else:
        if say.on_aid:
            entry.lead = tr_words("Narrow them down, from the top.")
        else:
            entry.lead = tr_words("Narrow them down. Once one is left, skip any line that only prefers.")
        lines.append(Line(tr_words(TIES[choice.tie])))
    if choice.otherwise and isinstance(choice.otherwise.outcome, Expression):
        fallback = giving(tr_words("If none is left"), choice.otherwise.outcome, say)
        lines.append(Line(fallback, reason_for(choice.otherwise.because, say)))
    elif not choice.list_all and choice.tie != "keep all" and not say.on_aid and _strikes_out(choice):
        lines.append(Line(tr_words("If none is left, the result is none.")))
    entry.lines = lines


def _narrowing_lines(choice: bodies.Choose, say: Phrases) -> list[Line]:
    lines: list[Line] = []
    grids: dict[code.Variable, Grid] = {}
    preferred = False
    for line in choice.lines:
        if isinstance(line, bodies.Matrix):
            lead = tr_words(
                "Go down the column for {value}, using only the rows marked there.", value=say.of(line.value)
            )
            grids[line.variable] = Grid([(), *map(test_words, line.columns)], [], 1, marks=len(line.columns))
            lines.append(Line(lead, grid=grids[line.variable]))
        elif isinstance(line, bodies.Let):
            lines.append(naming(line, say))
        else:
            step = Line(_narrowing(line, choice, say, preferred), reason_for(line.because, say))
            step = leading_to(if_words(line.when, say), [step]) if line.when else step
            if line.marks:
                grids[line.marks.matrix.variable].rows.append(_row(step, line.marks))
            else:
                lines.append(step)
            preferred = preferred or line.kind != "only"
    return lines


def _row(line: Line, marks: bodies.Marks) -> list[Words]:
    return [
        with_reason(line.text, line.reason),
        *(words(strong(MARK) if each else "") for each in marks.marked),
    ]


def _strikes_out(choice: bodies.Choose) -> bool:
    return any(isinstance(line, bodies.Narrow) and line.kind == "only" for line in choice.lines)


def _narrowing(line: bodies.Narrow, choice: bodies.Choose, say: Phrases, preferred: bool) -> Words:
    name = say.name(choice.candidate)
    if line.kind not in ("only", "prefer"):
        return _ranking(line, say)
    test = say.condition(line.value)
    if line.kind == "prefer" and say.on_aid:
        return tr_words("**Prefer** where {condition}.", condition=test)
    if line.kind == "prefer":
        return tr_words("**Prefer** any {name} for which {condition}.", name=name, condition=test)
    if say.on_aid:
        said = tr_words("**Only if** {condition}.", condition=test)
    else:
        said = tr_words("**Strike out** each {name} unless {condition}.", name=name, condition=test)
    if preferred and not choice.list_all:
        return words(said, " ", tr("If that leaves none, choose again without them."))
    return said


def _ranking(line: bodies.Narrow, say: Phrases) -> Words:
    kind, value = line.value.type, say.of(line.value)
    if isinstance(kind, ChoiceType):
        said = tr_words(ENDS_OF_CHOICE[line.kind][say.on_aid], kind=label_of(kind), value=value)
    else:
        said = tr_words(ENDS[line.kind][say.on_aid], value=value)
    if line.within:
        said = tr_words(
            "{priority}, and any within {margin} of it", priority=said, margin=say.term(line.within)
        )
    if line.where:
        said = tr_words(
            "{priority}, among those for which {condition}, if there are any",
            priority=said,
            condition=say.condition(line.where),
        )
    return words(said, ".")
