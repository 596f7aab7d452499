"""The commands that only look: `why`, `facts`, `log`, `events` and `help`."""

from collections.abc import Iterable
from itertools import groupby
from typing import TypeVar

from paperfoe.cli.playing.commands import USUAL, command_words, event_words, help_on_commands
from paperfoe.cli.playing.languages import has_a_choice
from paperfoe.cli.playing.screen import show, show_columns
from paperfoe.cli.playing.vocabulary import begins, means, word_for
from paperfoe.game.conversation import views
from paperfoe.game.conversation.messages import EventView, FactView, Help, PileView
from paperfoe.game.journal import Line, shared_start
from paperfoe.game.match import Match
from paperfoe.game.why import report
from paperfoe.game.why.reasons import Reason
from paperfoe.game.why.summary import summary_of
from paperfoe.language import marked, spoken, tr, tr_count
from paperfoe.meaning.reading.matching import loosely
from paperfoe.meaning.telling import told

T = TypeVar("T")

ABOUT_AUTO = marked("Answer `auto` to leave a roll or a draw to paperfoe.")
MOST_ROLLS = 8
"""How many rolls in a row are shown as they happen. The log has them all."""
MOST_REASONS = 40
"""Several orders whose reasons have more lines than this are explained in brief."""


def show_lines(log: list[Line], start: int = 0, most_rolls: int | None = None) -> None:
    """The log from `start`. Each turn's orders are numbered, for `why`."""
    number = 0
    for line in log[:start]:
        number = 0 if line.kind == "heading" else number + (line.kind == "order")
    for kind, run in groupby(log[start:], key=lambda line: line.kind):
        texts = [told(line.text) for line in run]
        if kind == "roll" and most_rolls and len(texts) > most_rolls:
            more = len(texts) - most_rolls + 1
            texts[-more:] = [
                tr_count("{count} more roll is in the `log`.", "{count} more rolls are in the `log`.", more)
            ]
        for text in texts:
            if kind == "heading":
                number = 0
                show()
                show(f"== {text} ==", "magenta")
            elif kind == "order":
                number += 1
                show(text, "green", f"{number:2}. ")
            else:
                show(text, opening="    ")


def orders_meant(game: Match, orders: Iterable[T], number: str, recent: int) -> list[tuple[int, T]]:
    """With their numbers. With no `number`, those since the player last answered."""
    numbered = list(enumerate(orders, 1))
    if number:
        return [order for order in numbered if str(order[0]) == number]
    return numbered[max(len(numbered) - recent, 0) :] if recent or game.played.prompt else numbered


def show_how_to_ask(ways: str, orders: int) -> None:
    if orders:
        show(tr("Type {commands}, or `why` and an order's number up to {last}.", commands=ways, last=orders))
    else:
        show(tr("Type {commands}.", commands=ways))


def show_why(game: Match, rest: str, recent: int) -> None:
    """`recent` is how many orders have come since the player last answered."""
    played = game.latest()
    if begins(rest, "all"):
        _show_reasons(
            report.reasons_of(played.trace) if played.trace else [Reason("note", tr(views.CHANGED.text))]
        )
        return
    orders = views.orders(played)
    wanted = orders_meant(game, orders, rest, recent)
    if rest and not wanted:
        show_how_to_ask(tr("`why`, or `why all`"), len(orders))
    given: list[Reason] = []
    size = sum(len(report.as_lines(reasons)) for _, (_, reasons) in wanted)
    # A summary quotes the rules, which no translation reaches.
    is_long = wanted[1:] and size > MOST_REASONS and not spoken()
    summary = summary_of(played.trace, len(orders)) if played.trace and is_long else None
    for number, (text, reasons) in wanted:
        show(text, "green", f"{number:2}. ")
        if summary:
            _show_reasons(summary[number - 1])
        else:
            given = _show_what_is_new(reasons, given)
    if summary:
        show(f"That is in brief. `why {wanted[-1][0]}` tells more of that order, and `why all` every step.")
    if not rest and (reasons := views.why_asked(game)):
        show(tr("Why this is asked:") if game.played.prompt else tr("What led to the mistake:"), "cyan")
        _show_what_is_new(reasons, given)
    elif not rest and not wanted:
        if spoken() and played.trace and played.trace.entries:
            show(tr("Nothing was said. `why all` shows every step."))
        else:
            nothing = Reason("note", tr("Nothing has been decided yet."))
            _show_reasons(report.reasons_of(played.trace or ()) or [nothing])


def _show_what_is_new(reasons: list[Reason], given: list[Reason]) -> list[Reason]:
    """One order and the next mostly rest on the same things."""
    same = shared_start(given, reasons)
    _show_reasons([Reason("note", tr("As above, and then:")), *reasons[same:]] if same > 1 else reasons)
    return reasons


def _show_reasons(reasons: Iterable[Reason]) -> None:
    for depth, reason in report.flattened(reasons):
        show(report.line_of(reason), opening="    " + "  " * min(depth, 20), hang=4)


def name_of(fact: FactView) -> str:
    """As the player knows it, and may type it."""
    is_labelled = spoken() is not None or not fact["name"].endswith(fact["label"])
    if is_labelled and fact["piece"]:
        return f"{fact['piece']}.{fact['label']}"
    return fact["label"] if is_labelled or not fact["piece"] else fact["name"]


def show_facts(game: Match, rest: str) -> None:
    if means(rest, "hidden") and _show_bookkeeping(game):
        return
    facts = views.facts(game)
    if not rest:
        drawn = game.latest().names_drawn
        usual = (
            fact
            for fact in facts
            if fact["kind"] == "fact" or (fact["kind"] == "card" and fact["piece"] in drawn)
        )
        wanted = [fact for fact in usual if fact["value"] is not None and not fact["from_pack"]]
    elif means(rest, "all"):
        wanted = facts
    else:
        wanted = [fact for fact in facts if _is_sought(rest, fact["name"], name_of(fact))]
    show_columns((name_of(fact), _value(fact)) for fact in wanted)
    if rest and len(wanted) == 1:
        show_about(wanted[0])
    piles = [
        pile
        for pile in views.piles(game)
        if means(rest, "all") or _is_sought(rest, pile["name"], pile["label"])
    ]
    show_columns((pile["label"], _held(pile)) for pile in piles)
    if not wanted and not piles:
        show(
            tr("No fact has `{words}` in its name.", words=rest)
            if rest and facts
            else tr("Nothing is known yet.")
        )
    if not rest and len(wanted) < len(facts):
        show(tr("`facts all` also lists what is not known, or is as the pack has it."))


def _show_bookkeeping(game: Match) -> bool:
    """For designers, so by the names in the rules. False if the pack hides nothing."""
    hidden = views.bookkeeping(game)
    show_columns((fact["name"], _value(fact)) for fact in hidden["facts"])
    show_columns((pile["name"], _held(pile)) for pile in hidden["piles"])
    show_columns(
        (_usage(event["name"], event), tr("(event) {title}", title=event["title"]))
        for event in hidden["events"]
    )
    return any(hidden.values())


def _is_sought(words: str, *names: str) -> bool:
    return any(loosely(words) in loosely(name) for name in names)


def _value(fact: FactView) -> str:
    return tr("(not known)") if fact["value"] is None else fact["value"]


def _held(pile: PileView) -> str:
    return tr("{cards} to draw, {discards} discarded", cards=pile["cards"], discards=pile["discards"])


def _usage(word: str, event: EventView) -> str:
    return f"{word} {', '.join(event['parameter_labels']).upper()}"


def show_about(thing: Help) -> None:
    if thing["about"]:
        show(thing["about"], opening="  ")
    show_columns(thing["meanings"].items())


def show_log(game: Match, rest: str) -> None:
    log = game.log()
    starts = [at for at, line in enumerate(log) if line.kind == "heading"]
    last = int(rest) if rest.isdecimal() and len(rest) < 9 else 0
    show_lines(log, starts[-last] if 0 < last <= len(starts) else 0)
    if not log:
        show(tr("Nothing has happened yet."))


def show_events(game: Match) -> None:
    events = sorted(views.judged_events(game), key=lambda event: "refused" in event)
    show(tr("Type an event's name when it happens:") if events else tr("This pack has no events."))
    words = {name: word for word, name in event_words(game).items()}
    show_columns(_event_row(words[event["name"]], event) for event in events)


def _event_row(word: str, event: EventView) -> tuple[str, str]:
    """A translation may give an event the word of a command, and then it needs `events` before it."""
    is_translated = word != event["name"]
    title = "" if is_translated and word == event["title"] else event["title"]
    if spoken() and loosely(word) in command_words(USUAL):
        word = f"{word_for('events')} {word}"
    refusal = tr("Not now: {reason}", reason=event["refused"]) if "refused" in event else ""
    return _usage(word, event), "\n".join(filter(None, (title, event["about"], refusal)))


def show_help(game: Match) -> None:
    show(tr("Type an answer, or its first letters. Enter alone takes the one in [brackets]."))
    if game.own_dice or game.own_cards:
        show(tr(ABOUT_AUTO))
    show(tr("At any prompt:"))
    show_columns(help_on_commands(with_language=has_a_choice(game.program)))
    if views.events(game):
        show_events(game)
    show(tr('If a word is both an answer and a command, "log" in quotes is the answer and /log the command.'))
    if (question := views.question(game)) and question["meanings"]:
        show(tr("The answers to this question mean:"))
        show_columns(question["meanings"].items())
