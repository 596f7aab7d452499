"""What are the chances?"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypedDict

from paperfoe.analysis.effects import reached_from
from paperfoe.analysis.outcomes import percent
from paperfoe.checker.request import request
from paperfoe.engine.umpires.base import NeedsFact
from paperfoe.game.conversation.form_parts import heading_of
from paperfoe.game.conversation.messages import FormField
from paperfoe.loading.inputs import scenarios_of
from paperfoe.meaning.code import Dice, Draw, Function, ReadFact
from paperfoe.meaning.functions import Trait
from paperfoe.meaning.program import ITSELF, Block, Program
from paperfoe.meaning.types import ChoiceType
from paperfoe.problems import Error, problem
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Progress, Trouble
from paperfoe.studio.service import offered
from paperfoe.studio.topics.knowing.givens import Givens, is_fillable
from paperfoe.studio.topics.knowing.showing import BarLine, mended_program

if TYPE_CHECKING:
    from paperfoe.analysis.odds import Odds
    from paperfoe.analysis.odds.chart import Row

MOST_BARS = 500


class Chancy(TypedDict):
    """A block that has luck in it."""

    name: str
    kind: str


class OddsChoices(TypedDict):
    blocks: list[Chancy]
    scenarios: list[str]


class Chances(TypedDict):
    """There are no `bars` while a field is wrong, or while the one whose text is `lacking` is empty."""

    fields: list[FormField]
    lacking: str | None
    bars: list[BarLine]
    notes: list[str]
    troubles: list[Trouble]


@offered
def odds_choices(desk: Desk) -> OddsChoices:
    program = mended_program(desk)
    blocks = [Chancy(name=name, kind=each.kind) for name, each in _blocks(program).items() if _has_luck(each)]
    return OddsChoices(blocks=blocks, scenarios=sorted(scenarios_of(program.packs)))


@offered
def odds(desk: Desk, what: str, scenario: str | None, given: dict[str, str]) -> Chances:
    """`what` is one of the blocks, or any expression. `given` has the words for fields, by their names."""
    from paperfoe.analysis.odds import odds_of

    program = mended_program(desk)
    desk.tell(Progress(words="Going through every way the luck can fall", done=0, total=None))
    asking = _Asking(program, scenario, given)
    try:
        block = asking.block_for(what)
        while block:
            try:
                return _chances(desk, odds_of(program, block, asking.givens.supplied), asking.fields)
            except NeedsFact as need:
                if not asking.supplies(need):
                    break
    except Error as error:
        troubles = [*map(desk.trouble, error.problems)]
        return Chances(fields=asking.fields, lacking=None, bars=[], notes=[], troubles=troubles)
    return Chances(fields=asking.fields, lacking=asking.lacking, bars=[], notes=[], troubles=[])


class _Asking:
    """Plain facts are offered from the start. One of a piece is offered once the rules have come to it."""

    def __init__(self, program: Program, scenario: str | None, given: Mapping[str, str]) -> None:
        self._program, self._given = program, given
        self.givens = Givens(program, scenario)
        self.fields: list[FormField] = []
        self.lacking: str | None = None

    def block_for(self, what: str) -> Block | None:
        """`None` if it lacks an argument."""
        from paperfoe.analysis.examples.literals import Literals

        program, givens, given = self._program, self.givens, self._given
        block = _blocks(program).get(what)
        if block is None or not block.parameters:
            block = request(program, what)
        # Brackets keep a parameter's name apart from any fact's.
        parameters = {f"({each.name})": each for each in block.parameters}
        read = {part.fact for part in reached_from(block.body) if isinstance(part, ReadFact)}
        facts = [fact for fact in program.facts if fact in read and is_fillable(fact)]
        for name, each in parameters.items():
            text = f"Which {block.owner}?" if each.name == ITSELF else heading_of(each)
            self.fields.append(givens.field(name, text, each.type))
        self.fields += map(givens.fact_field, facts)
        for fact in (fact for fact in facts if fact.key in given):
            givens.give((fact, ()), given[fact.key])
        if not parameters:
            return block
        arguments = []
        for name, each in parameters.items():
            if (words := self._words_for(name)) is None:
                return None
            arguments.append(givens.read(each.name, words, each.type))
        return request(program, Literals(program, program.packs[-1]).use(block, arguments))

    def supplies(self, need: NeedsFact) -> bool:
        """Whether the designer has given it. It refuses a question that no field can answer."""
        question = need.question
        if question.fact is None or question.fact in self.givens.supplied.values:
            raise Error([problem("knowing.asks", question.place, text=question.text)])
        if all(field["name"] != question.key for field in self.fields):
            self.fields.append(self.givens.field(question.key, str(question.text), question.type))
        if (words := self._words_for(question.key)) is not None:
            self.givens.give(question.fact, words)
        return words is not None

    def _words_for(self, name: str) -> str | None:
        """A list that is left alone shows nothing in it, and so that is what it holds."""
        field = next(field for field in self.fields if field["name"] == name)
        words = self._given.get(name, "none" if field["many"] else None)
        self.lacking = field["text"] if words is None else None
        return words


def _blocks(program: Program) -> dict[str, Block]:
    found = {block.key: block for block in program.blocks if block not in program.idle}
    for type_ in program.types:
        if not isinstance(type_, ChoiceType):
            found |= {f"{type_.key}.{name}": block for name, block in type_.blocks.items()}
    return {name: block for name, block in found.items() if block.kind != "event"}


def _has_luck(block: Block) -> bool:
    return block.rolls or any(map(_is_luck, reached_from(block.body)))


def _is_luck(part: object) -> bool:
    """A fact's starting value may roll too."""
    return isinstance(part, Draw | Dice) or (isinstance(part, Function) and part.has(Trait.ROLLS))


def _chances(desk: Desk, found: "Odds", fields: list[FormField]) -> Chances:
    from paperfoe.analysis.odds.chart import chart_of

    chart = chart_of(found)
    is_exact, rows, notes = chart.has_short_fractions, chart.rows, chart.notes
    if len(rows) > MOST_BARS:
        likeliest = set(sorted(rows, key=lambda row: -row.chance)[:MOST_BARS])
        notes.append(f"These are the {MOST_BARS} likeliest of {len(rows):,} results.")
        rows = [row for row in rows if row in likeliest]
    troubles = [desk.trouble(mistake) for mistake, _ in found.failures]
    return Chances(
        fields=fields,
        lacking=None,
        bars=[_bar(row, is_exact) for row in rows],
        notes=notes,
        troubles=troubles,
    )


def _bar(row: "Row", is_exact: bool) -> BarLine:
    words, chance, at_least = row
    details = [f"{chance.numerator:,} in {chance.denominator:,}"] if is_exact else []
    details += [f"{words} or more: {at_least}"] if at_least else []
    return BarLine(
        label=words,
        figure=percent(chance),
        detail=" · ".join(details),
        share=float(chance),
        interval=[],
        is_part=False,
    )
