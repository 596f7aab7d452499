"""Is there a rule for every case?"""

from typing import TypedDict

from paperfoe.analysis.parts import is_in
from paperfoe.meaning.bodies import Rules, Table
from paperfoe.meaning.program import Block
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import Trouble
from paperfoe.studio.service import offered
from paperfoe.studio.topics.knowing.showing import Named, mended_program, watcher


class Proofs(TypedDict):
    """`complete` blocks have a result for every case, and neither they nor `tidy` ones have a dead rule.

    `unproved` are all the other blocks that were looked at, even if a comment silences what was found.
    """

    broken: list[Trouble]
    undecided: list[Trouble]
    advice: list[Trouble]
    claims: list[Named]
    claims_in_all: int
    complete: list[Named]
    tidy: list[Named]
    unproved: list[Named]


@offered
def proofs(desk: Desk) -> Proofs:
    from paperfoe.analysis.checking import check

    program = mended_program(desk)
    report = check(program, ["proofs"], watch=watcher(desk))

    def named(block: Block) -> Named:
        name = f"{block.owner}.{block.name}" if block.owner else block.name
        return Named(what="", words=name, spot=desk.spot(block.place))

    found = Proofs(
        broken=[],
        undecided=[],
        advice=[],
        claims=[named(each.claim) for each in report.claims if each.outcome == "proved"],
        claims_in_all=len(report.claims),
        complete=[],
        tidy=[],
        unproved=[],
    )
    for trouble in map(desk.trouble, report.problems):
        if trouble["code"] == "undecided":
            found["undecided"].append(trouble)
        else:
            is_advice = trouble["severity"] == "note" and trouble["code"] != "claim-fails"
            found["advice" if is_advice else "broken"].append(trouble)
    for block, is_sound in report.sound.items():
        if not is_in(program.used, block.place):
            decides = block.gives is not None and isinstance(block.body, Rules | Table)
            found[("complete" if decides else "tidy") if is_sound else "unproved"].append(named(block))
    return found
