"""The game beside the text. The page is its keeper, so it outlives this Python."""

from paperfoe.game.replay import block_named
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import offered
from paperfoe.studio.topics.trying.messages import Memory, Tried
from paperfoe.studio.topics.trying.rules import GoodRules
from paperfoe.studio.topics.trying.session import DesignersSession


class Table:
    def __init__(self) -> None:
        self.session: DesignersSession | None = None

    def session_for(self, desk: Desk, memory: Memory, request: dict[str, object]) -> DesignersSession | None:
        """Only a look brings in an edit, since whatever else is asked is about the screen as it stands."""
        rules, is_look = desk.kept(GoodRules), request.get("do") == "look"
        if self.session is None or self.session.keeper.text != memory["save"]:
            self.session = None
            rules.forget()
        if self.session is None or is_look:
            rules.follow(desk, memory["mending"])
        if rules.snapshot is None:
            return None
        if self.session is None:
            self.session = DesignersSession(rules.snapshot, memory["save"], memory["start"])
            if isinstance(at := request.get("at"), str):
                self.session.go_on_from(at)
        elif is_look:
            self.session.follow(rules.snapshot)
        return self.session


@offered
def play(desk: Desk, request: dict[str, object], memory: Memory) -> Tried:
    """`request` is one of the player's page's."""
    rules, session = desk.kept(GoodRules), desk.kept(Table).session_for(desk, memory, request)
    if session is None:
        standing = rules.standing(desk, None)
        return {**standing, "reply": None, "memory": None, "aside": [], "has_turn": False, "effect": None}
    reply, keeper = session.receive(request), session.keeper
    now = Memory(save=keeper.text, start=session.start, mending=rules.mending(desk))
    aside, keeper.aside = keeper.aside, []
    return {
        **rules.standing(desk, session.lights),
        "reply": reply,
        "memory": None if now == memory else now,
        "aside": aside,
        "has_turn": block_named(session.game.program, "turn") is not None,
        "effect": session.effect,
    }
