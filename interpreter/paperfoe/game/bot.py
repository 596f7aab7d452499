"""A loaded pack. It never changes, so one `Bot` can serve many games and threads."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from paperfoe.checker.request import request
from paperfoe.files.limits import limits
from paperfoe.game.decision import Decision, Plan
from paperfoe.game.given import check_text, read_facts, seed_or_fresh
from paperfoe.game.spoken import spoken_in
from paperfoe.language import Language
from paperfoe.meaning.program import Program
from paperfoe.problems import Error

if TYPE_CHECKING:
    from paperfoe.game.game import Game, Option

__all__ = ["Bot", "check_text", "read_facts", "seed_or_fresh"]

MOST_REQUESTS = 512
"""How many different `what`s a bot keeps ready."""


class Bot:
    def __init__(self, program: Program, language: Language | None = None) -> None:
        if program.problems:
            raise Error(program.problems)
        self._program, self._language = program, language
        self._plans: dict[str, Plan] = {}

    @property
    def name(self) -> str:
        return self._program.packs[0].name

    @property
    def languages(self) -> dict[str, str]:
        """The code of each language that the pack has, with what that calls itself."""
        from paperfoe.meaning.languages import languages_of

        return languages_of(self._program)

    def in_language(self, code: str | None) -> Bot:
        """The same bot, whose options and games are in this language. `None` is the original."""
        from paperfoe.game.game import language_called

        return Bot(self._program, language_called(self._program, code))

    @property
    def options(self) -> list[Option]:
        """What a player is offered before a game, each with its starting value."""
        from paperfoe.game.game import options_offered

        with spoken_in(self._language):
            return options_offered(self._program)

    def decide(self, what: str, facts: Mapping[str, Any] | None = None, *, seed: int | None = None) -> Any:
        """The value of an expression or, for steps, the list of what they said. Nothing is remembered.

        Raises `NeedsFact` if the rules need a fact that is not among `facts`.
        """
        plan = self._plans.get(what)
        if plan is None or plan.limits is not limits():
            plan = self._plan(what)
        try:
            decision = plan.idle.pop()
        except IndexError:
            decision = Decision(plan)
        value = decision.decide(facts or {}, seed)
        plan.idle.append(decision)
        return value

    def new_game(
        self,
        facts: Mapping[str, Any] | None = None,
        *,
        seed: int | None = None,
        own_dice: bool = False,
        own_cards: bool = False,
        options: Mapping[str, Any] | None = None,
    ) -> Game:
        """A game whose `setup` has run as far as its first question. `options` win over `facts`."""
        from paperfoe.game.game import Game
        from paperfoe.game.match import Match
        from paperfoe.game.options import supply_options

        supplied = read_facts(self._program, facts)
        with spoken_in(self._language):
            if options:
                supply_options(self._program, supplied, options)
            match = Match.new(self._program, supplied, seed, own_dice, own_cards)
            if match.played.problems:
                raise Error(match.played.problems)
        return Game(match, self._language)

    def resume(self, save: str) -> Game:
        """The game that `Game.save` wrote. Its `misfits` name whatever no longer fits the pack."""
        from paperfoe.game.game import Game
        from paperfoe.game.match import Match

        check_text(save, "A save")
        with spoken_in(self._language):
            return Game(Match.opened(self._program, save), self._language)

    def _plan(self, what: str) -> Plan:
        check_text(what, "What to decide")
        plan = Plan(self._program, request(self._program, what))
        if len(self._plans) >= MOST_REQUESTS:
            self._plans = {}
        self._plans[what] = plan
        return plan

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy leaves the compiled decisions behind."""
        return Bot, (self._program, self._language)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"
