"""A turn's orders in the terminal: under the piece that acts, and with their plain reasons."""

from paperfoe.cli.output import show_problems
from paperfoe.cli.playing import queries
from paperfoe.cli.playing.screen import show, warn
from paperfoe.cli.playing.vocabulary import begins, word_for
from paperfoe.game.conversation import views
from paperfoe.game.conversation.mishaps import mishap_of
from paperfoe.game.journal import Line
from paperfoe.game.match import Match
from paperfoe.game.orders import actors_of
from paperfoe.game.replay import DREW
from paperfoe.language import tr
from paperfoe.meaning.telling import told
from paperfoe.meaning.values import Piece


def show_turn(game: Match, log: list[Line], start: int) -> None:
    """The lines from `start`, and then why the turn could not go on, if it could not."""
    if not game.own_cards:
        start -= sum(map(_is_bookkeeping, log[:start]))
        log = [line for line in log if not _is_bookkeeping(line)]
    has_orders = any(line.kind == "order" for line in log[start:])
    for at, piece in _changes_of_actor(game, log) if has_orders else ():
        while at > start and log[at - 1].kind in ("roll", "cards"):
            at -= 1
        if at >= start:
            queries.show_lines(log[:at], start, queries.MOST_ROLLS)
            _show_actor(piece)
            start = at
    queries.show_lines(log, start, queries.MOST_ROLLS)
    if mishap := mishap_of(game.played):
        warn(f"{mishap['words']} {mishap['advice']}", "red")


def _is_bookkeeping(line: Line) -> bool:
    return line.kind == "cards" and not line.text.startswith(DREW)


def _changes_of_actor(game: Match, log: list[Line]) -> list[tuple[int, Piece | None]]:
    """Where in the log each piece's orders begin."""
    places = [at for at, line in enumerate(log) if line.kind == "order"]
    pieces = [piece for played in game.in_one_go() for piece in actors_of(played.turn.orders, played.trace)]
    actors = dict(zip(reversed(places), reversed(pieces), strict=False))
    found: list[tuple[int, Piece | None]] = []
    last = None
    for at in range(min(actors, default=len(log)), len(log)):
        if log[at].kind == "heading":
            last = None
        elif at in actors and actors[at] is not last:
            found.append((at, last := actors[at]))
    return found


def _show_actor(piece: Piece | None) -> None:
    show(f"-- {told(piece)} --" if piece else "--", "magenta")


def show_why(game: Match, rest: str, recent: int) -> None:
    """`recent` is how many orders have come since the player last answered."""
    word, _, number = rest.casefold().partition(" ")
    if begins(word, "more") or begins(word, "all"):
        queries.show_why(game, number.strip() if begins(word, "more") else "all", recent)
        show_problems(game.played.problems)
        return
    orders = game.latest().orders
    wanted = queries.orders_meant(game, orders, rest, recent)
    if rest and not wanted:
        queries.show_how_to_ask(tr("`why`, `why more` or `why all`"), len(orders))
        return
    actor, given = None, set[str]()
    for number_, order in wanted:
        if order.piece is not actor:
            _show_actor(actor := order.piece)
            given.clear()
        show(told(order.text), "green", f"{number_:2}. ")
        _show_reasons([reason for reason in order.reasons if reason not in given])
        given.update(order.reasons)
    if not rest and game.played.prompt and (reasons := views.reasons_for_asking(game)):
        show(tr("This is asked because:"), "cyan")
        _show_reasons(reasons)
    if mishap := mishap_of(game.played):
        show(mishap["words"])
    more = f"{word_for('why')} {word_for('more')} {rest}".strip()
    show(tr("`{why_more}` shows the rules behind this, and `why all` every step.", why_more=more))


def _show_reasons(reasons: list[str]) -> None:
    for reason in reasons:
        show(told(reason), opening="      ", hang=2)
