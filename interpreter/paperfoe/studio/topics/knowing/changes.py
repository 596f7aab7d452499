"""What has changed since the last publish?"""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypedDict

from paperfoe.analysis.effort import STEPS_PER_UNIT, Effort
from paperfoe.analysis.simulation.pace import USUAL_TURNS
from paperfoe.checker.packs import check_packs
from paperfoe.files.limits import limits
from paperfoe.loading.inputs import Inputs
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, fail
from paperfoe.studio.desk import Desk, pack_of
from paperfoe.studio.messages import FileContent, Spot
from paperfoe.studio.service import bytes_of, offered
from paperfoe.studio.topics.knowing.showing import GameLine, mended_program, watcher

if TYPE_CHECKING:
    from paperfoe.analysis.comparing.games import Parting, Start
    from paperfoe.analysis.comparing.wording import Item

FIRST_SEED = 1


class Phrase(TypedDict):
    """Part of a sentence. It `is_name` if the pack wrote it, and has a `spot` if it names a line."""

    text: str
    is_name: bool
    spot: Spot | None


class Finding(TypedDict):
    """With an `old` and a `new` result, `given` is the case in which they came."""

    words: list[Phrase]
    given: list[str]
    old: str | None
    new: str | None
    after: list[list[Phrase]]


class Findings(TypedDict):
    title: str
    items: list[Finding]


class Compared(TypedDict):
    """`game` is what both versions say before they part. `saves` and `addons` are what would break.

    `addons` is null for an add-on, which can have none.
    """

    differs: bool
    headline: list[Phrase]
    sections: list[Findings]
    game: list[GameLine]
    saves: list[str]
    addons: list[str] | None


@offered
def changes(desk: Desk, published: dict[str, FileContent]) -> Compared | None:
    """Null if the files are the same."""
    from paperfoe.analysis.comparing.breakage import breaks_for_addons, breaks_for_saves
    from paperfoe.analysis.comparing.comparison import compare
    from paperfoe.analysis.comparing.wording import headline, sections
    from paperfoe.loading.comparing import starts_of

    files = {path: bytes_of(content) for path, content in published.items()}
    if files == desk.files:
        return None
    new, old = mended_program(desk), _published(desk, files)
    starts = starts_of(old, new, Inputs())
    found = compare(old, new, starts, FIRST_SEED, None, USUAL_TURNS, watcher(desk))
    parting = found.games and found.games.first_difference
    return Compared(
        differs=found.differs,
        headline=_phrases(desk, headline(found)),
        sections=[
            Findings(title=title, items=[_finding(desk, item) for item in items])
            for title, items in sections(found)
        ],
        game=[*_game((old, new), starts, parting)] if parting else [],
        saves=[each.message for each in breaks_for_saves(old, new)],
        addons=None if len(new.packs) > 1 else [each.message for each in breaks_for_addons(old, new)],
    )


def _published(desk: Desk, files: Mapping[str, bytes]) -> Program:
    try:
        if (program := check_packs(desk.with_host(pack_of(desk.bot, files)))).problems:
            raise Error(program.problems)
    except Error as error:
        fail("knowing.old_mistakes", None, mistake=error.problems[0].message)
    return program


def _finding(desk: Desk, item: "Item") -> Finding:
    after = [_phrases(desk, words) for words in item.after]
    return Finding(
        words=_phrases(desk, item.words), given=[*item.given], old=item.old, new=item.new, after=after
    )


def _phrases(desk: Desk, words: Iterable[str]) -> list[Phrase]:
    """A line of the published version leads nowhere, though its file may still have that name."""
    from paperfoe.analysis.comparing.wording import Theirs, Where

    return [
        Phrase(
            text=part,
            is_name=isinstance(part, Theirs),
            spot=desk.spot(part.place)
            if isinstance(part, Where) and desk.program.pack_at(part.place)
            else None,
        )
        for part in words
    ]


def _game(
    programs: tuple[Program, Program], starts: Iterable["Start"], parting: "Parting"
) -> Iterator[GameLine]:
    from paperfoe.analysis.comparing.games import rounds_of

    start = next(each for each in starts if each.scenario == parting.scenario)
    for played in rounds_of(
        programs, start, parting.seed, USUAL_TURNS, Effort(limits().work // STEPS_PER_UNIT)
    ):
        if played.has_news:
            yield GameLine(kind="heading", text=played.title)
        for line in played.shared_lines:
            yield GameLine(kind="order" if line.kind == "order" else "answer", text=line.text)
