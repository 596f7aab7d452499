"""How much work the usual number of games may take. A number that the user names is theirs to wait for."""

from paperfoe.files.limits import limits

USUAL_GAMES = 1_000
USUAL_TURNS = 20
GAMES_PER_LIMIT = 40


class Pace:
    """A store of `work` that each game draws on and tops up by a fortieth.

    So all the games together are bounded, and yet games that are far too heavy stop after a few.
    """

    def __init__(self, turns: int) -> None:
        self._full = self._left = limits().work * max(turns, USUAL_TURNS) // USUAL_TURNS

    def keeps_up(self, steps: int) -> bool:
        """Count one game."""
        self._left = min(self._full, self._left + self._full // GAMES_PER_LIMIT) - steps
        return self._left >= 0
