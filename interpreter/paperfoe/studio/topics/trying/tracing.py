"""From what the bot did, back to the lines of its rules."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import cast

from paperfoe.editor.snapshot import Snapshot
from paperfoe.engine.trace import Trace
from paperfoe.game.conversation.messages import LineView, Origin, ReasonView
from paperfoe.game.orders import Order
from paperfoe.game.why.fired import fired_in, passed_over_in
from paperfoe.game.why.reasons import Reason
from paperfoe.problems import Place, Problem
from paperfoe.studio.messages import Spot
from paperfoe.studio.topics.trying.messages import Lights


class Tracer:
    """The file at `unseen` is none of the designer's, so nothing leads there."""

    def __init__(self, snapshot: Snapshot, unseen: str = "") -> None:
        self.program, self._unseen = snapshot.program, (snapshot.program.packs[-1].name, unseen)
        self._file_of = cache(snapshot.file_of)

    def spot(self, place: Place | None) -> Spot | None:
        if place is None or (file := self._file_of(place.source)) is None or file == self._unseen:
            return None
        return Spot(
            pack=None if file.pack == self.program.packs[-1].name else file.pack,
            path=file.path,
            line=place.line,
            column=place.column,
            end_line=place.end_line,
            end_column=place.end_column,
        )

    def origin(self, place: Place | None) -> Origin | None:
        spot = self.spot(place)
        return spot and Origin(pack=spot["pack"], path=spot["path"], line=spot["line"])

    def order(self, view: LineView, order: Order, trace: Trace | None) -> LineView:
        """The value of a `turn` that decides is said by no step, so it leads to the last rule that fired."""
        place = order.entry.place if order.entry else None
        if place is None and trace and not trace.cut:
            place = next(reversed(fired_in(trace)), None)
        return view | {"origin": self.origin(place), "reason_origins": [*map(self.origin, order.places)]}

    def steps(self, reasons: Iterable[Reason]) -> list[ReasonView]:
        return [
            cast(ReasonView, reason._replace(inside=()).to_json())
            | {"origin": self.origin(reason.place), "inside": self.steps(reason.inside)}
            for reason in reasons
        ]

    def lights(self, traces: list[Trace], asking: list[Place], problems: Sequence[Problem]) -> Lights:
        fired = dict.fromkeys(place for trace in traces for place in fired_in(trace))
        passed = passed_over_in(traces[-1]) if traces and problems and problems[0].code == "gap" else []
        return Lights(
            fired=[*filter(None, map(self.spot, fired))],
            asking=[*filter(None, map(self.spot, asking))],
            failed=self.spot(problems[0].place) if problems else None,
            passed=[*filter(None, map(self.spot, passed))],
            is_cut=any(trace.cut for trace in traces),
        )
