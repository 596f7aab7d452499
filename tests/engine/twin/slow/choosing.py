"""`choose`. Whenever the favourites are struck out or taken, it starts again from the top without them."""

from engine.twin.slow.values import distinct, position, rank, require, settled
from paperfoe.meaning import bodies, code


class Choosing:
    """Candidates are known by their positions, since two may be equal."""

    def __init__(self, twin, choose, names):
        self.twin, self.choose, self.names = twin, choose, names
        for line in choose.before:
            names[line.variable] = twin.value(line.value, names)
        self.candidates = twin.value(choose.source, names)
        self.pool = list(range(len(self.candidates)))
        self.own_names = [{choose.candidate: candidate} for candidate in self.candidates]
        self.worked_out = {}

    def result(self):
        choose, chosen = self.choose, []
        while self.pool and (choose.list_all or not chosen):
            best = self.favourites()
            self.pool = [at for at in self.pool if at not in best]
            chosen += self.in_order([self.candidates[at] for at in best])
        if not chosen and choose.otherwise:
            return self.twin.value(choose.otherwise.outcome, self.names)
        if choose.list_all or choose.tie == "keep all":
            return tuple(chosen)
        return chosen[0] if chosen else None

    def of(self, node, at=None):
        """Nothing is worked out twice for one candidate."""
        if (node, at) not in self.worked_out:
            names = self.names if at is None else self.names | self.own_names[at]
            self.worked_out[node, at] = self.twin.value(node, names)
        return self.worked_out[node, at]

    def favourites(self):
        alive = self.pool
        for line in self.choose.lines:
            if not alive:
                break
            if len(alive) == 1 and not self.can_strike_out(line):
                continue
            if isinstance(line, bodies.Let):
                self.let(line, alive)
            elif line.when is None or self.of(line.when):
                alive = self.kept_by(line, alive)
        return alive

    def can_strike_out(self, line):
        """Whether it is an ONLY IF, or a `let` that one needs."""
        if isinstance(line, bodies.Narrow):
            return line.kind == "only"
        return any(
            local.variable is line.variable and self.can_strike_out(other)
            for other in self.choose.lines
            for part in (other.value, getattr(other, "when", None))
            for local in code.locals_in(part)
        )

    def let(self, line, alive):
        if line.variable in self.choose.shared:
            self.names[line.variable] = self.of(line.value)
        else:
            for at in alive:
                self.own_names[at][line.variable] = self.of(line.value, at)

    def kept_by(self, line, alive):
        scores = {at: rank(self.of(line.value, at)) for at in alive}
        if line.kind == "only":
            self.pool = [at for at in self.pool if at not in alive or scores[at]]
            return [at for at in alive if scores[at]]
        if line.kind == "prefer":
            return [at for at in alive if scores[at]] or alive
        best = (max if line.kind == "highest" else min)(scores.values())
        reach = self.of(line.within) if line.within else 0
        require(settled(reach) >= 0)
        return [at for at in alive if settled(abs(scores[at] - best) - reach) <= 0]

    def in_order(self, tied):
        """The winner of a tie first. With `list all`, the others then tie for the next place."""
        if len(tied) < 2 or self.choose.tie in ("first", "keep all"):
            return tied
        winner = tied.pop(self.winner(tuple(tied)))
        return [winner, *(self.in_order(tied) if self.choose.list_all else ())]

    def winner(self, tied):
        if self.choose.tie == "roll":
            return self.twin.consult().position_among(tied)
        different = distinct(tied)
        return position(self.twin.consult().favourite(different), tied) - 1 if len(different) > 1 else 0
