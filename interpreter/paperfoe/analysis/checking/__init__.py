"""Everything that can be found without playing, in three parts that each work alone.

| Part    | Entry point                   | Library    |
|---------|-------------------------------|------------|
| schemas | `checking.schemas.check_data` | jsonschema |
| lints   | `analysis.lints.lint`         | none       |
| proofs  | `analysis.proofs.prove`       | z3         |

`check` runs those that are asked for, obeys `# ignore` comments, and says which it had to skip. Claims go
with the proofs, but are played even where z3 is missing. Translations go with the schemas.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, assert_never

from paperfoe.analysis.checking.and_or import and_beside_or
from paperfoe.analysis.checking.report import PARTS, CheckPart, Report, Skipped
from paperfoe.analysis.checking.schemas import check_data
from paperfoe.analysis.checking.silencing import apply_comments
from paperfoe.analysis.effort import Effort, Watcher, interruptibly, unwatched
from paperfoe.analysis.lints import lint
from paperfoe.analysis.parts import own_packs
from paperfoe.files.data import read_data
from paperfoe.files.pack import TRANSLATION
from paperfoe.files.validation import validate
from paperfoe.meaning.program import Block, Program
from paperfoe.problems import Error, Problem, Source

if TYPE_CHECKING:
    from paperfoe.analysis.claims.verdict import Verdict
    from paperfoe.translating.wanted import Progress

LIBRARIES: dict[CheckPart, str] = {"schemas": "jsonschema", "proofs": "z3"}
HASTE = 20


def check(
    program: Program, parts: Collection[CheckPart] = PARTS, *, hasty: bool = False, watch: Watcher = unwatched
) -> Report:
    """The program's own errors always come with what the parts find. Raises `Error` at a limit.

    With no `parts` it is quick, and no mended lines are looked for. If `hasty`, claims get a small part of
    their effort, and nothing is said of one that this does not settle.
    """
    found: dict[CheckPart, list[Problem]] = {part: [] for part in PARTS}
    skipped, effort, sound = [], Effort.of_a_check(), dict[Block, bool]()
    for part in (part for part in PARTS if part in parts):
        if program.problems:
            skipped.append(Skipped(part))
        try:
            # One by one, so that what is found before a library is missed is kept.
            for each in _run(part, program, effort, watch, sound):
                found[part].append(each)
        except ImportError as error:
            skipped.append(_for_want_of_library(part, error))
    errors = errors_of(program) if parts else program.problems
    verdicts, about_claims = _claims(program, hasty, watch) if "proofs" in parts else ([], [])
    advice = [*found["lints"], *found["proofs"], *about_claims]
    if not program.problems and {"lints", "proofs"} & {*parts}:
        advice = apply_comments(program, advice)
    mistranslated, progress = _translations(program) if "schemas" in parts else ([], [])
    report = Report.of([*errors, *found["schemas"], *mistranslated, *advice], skipped, verdicts)
    return report._replace(sound=sound, translations=tuple(progress))


def errors_of(program: Program) -> list[Problem]:
    """The program's own errors, each with the writer's line mended where its meaning is sure."""
    if not program.problems:
        return []
    from paperfoe.analysis.mending import with_mends

    return with_mends(program)


def check_program(program: Program) -> list[Problem]:
    """What all three parts find."""
    return check(program).problems


def check_save(source: Source) -> Report:
    """Only opening it shows whether its changes fit. The schema is slower, but can name a faulty line."""
    from paperfoe.game.saves.format import read_save

    try:
        read_save(source.text, f"`{source.name}`")
        return Report.of([])
    except Error as error:
        refusal = error.problems
    try:
        return Report.of(validate(read_data(source), "save") or refusal)
    except Error as error:
        return Report.of([found for found in error.problems if found.code != "limit"] or refusal)
    except ImportError as error:
        return Report.of([], [_for_want_of_library("schemas", error)])


def _run(
    part: CheckPart, program: Program, effort: Effort, watch: Watcher, sound: dict[Block, bool]
) -> Iterable[Problem]:
    if part == "schemas":
        return check_data(program)
    if program.problems:
        return ()  # The rest would only echo these.
    if part == "lints":
        return [*lint(program, effort), *and_beside_or(program)]
    if part == "proofs":
        from paperfoe.analysis.proofs import prove

        return interruptibly(effort, lambda: prove(program, effort, watch, sound))
    assert_never(part)


def _claims(program: Program, hasty: bool, watch: Watcher) -> tuple[list[Verdict], list[Problem]]:
    if program.problems or not program.claims:
        return [], []
    from paperfoe.analysis.claims import effort_for_claims, verdicts_on
    from paperfoe.analysis.claims.wording import problems_of

    effort = effort_for_claims(HASTE if hasty else 1)
    verdicts = interruptibly(effort, lambda: list(verdicts_on(program, effort, watch)))
    worth_telling = (each for each in verdicts if not hasty or each.outcome != "tried")
    return verdicts, list(filter(None, problems_of(worth_telling)))


def _translations(program: Program) -> tuple[list[Problem], list[Progress]]:
    packs = [pack for pack in own_packs(program) if any(map(TRANSLATION.fullmatch, pack.paths()))]
    if program.problems or not packs:
        return [], []
    from paperfoe.translating.faults import check_translations

    return check_translations(program, packs)


def _for_want_of_library(part: CheckPart, error: ImportError) -> Skipped:
    """If the part's library does load, the fault is ours, and must not pass for a skip."""
    if library := LIBRARIES.get(part):
        try:
            import_module(library)
        except ImportError:
            return Skipped(part, library)
    raise error
