"""A game as plain JSON, for whatever shows it to a player."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, cast

from paperfoe.engine.labels import pile_label, pile_words
from paperfoe.engine.run import Run
from paperfoe.engine.umpires.base import Umpire
from paperfoe.engine.umpires.requests import Deal, Question
from paperfoe.game.conversation.controls import (
    control_for_type,
    for_reading,
    name_shown,
    told_line,
    usual_of,
)
from paperfoe.game.conversation.event_forms import narrowed
from paperfoe.game.conversation.feed import turn_lines
from paperfoe.game.conversation.form_parts import question_fields
from paperfoe.game.conversation.forms import help_for, option_fields
from paperfoe.game.conversation.last_seen import last_told
from paperfoe.game.conversation.log import log_view
from paperfoe.game.conversation.messages import (
    Asking,
    Bookkeeping,
    Control,
    EventView,
    FactView,
    Help,
    LineView,
    PieceView,
    PileView,
    ProblemView,
    QuestionView,
    ReasonView,
    Showing,
    Status,
)
from paperfoe.game.conversation.mishaps import mishap_of
from paperfoe.game.conversation.pictures import Album
from paperfoe.game.conversation.prompts import Prompt, control_for_prompt
from paperfoe.game.conversation.replies import is_stand_in
from paperfoe.game.corrections.targets import (
    NAME,
    Target,
    asked_for,
    named_targets,
    pieces_in_order,
    target_words,
    value_of,
)
from paperfoe.game.corrections.told_targets import label_of, own_words
from paperfoe.game.guards import words_against
from paperfoe.game.journal import Line
from paperfoe.game.labels import members_of, title_of
from paperfoe.game.match import Match
from paperfoe.game.options import HEADING, values_of
from paperfoe.game.replay import Played, events_of
from paperfoe.game.why import account, report
from paperfoe.game.why.grounds import Grounds
from paperfoe.game.why.plain import plain_reasons
from paperfoe.game.why.reasons import Reason
from paperfoe.language import marked, spoken, tr, tr_list
from paperfoe.meaning.code import Variable
from paperfoe.meaning.labels import label_or_name, other_spellings
from paperfoe.meaning.program import Fact, Program
from paperfoe.meaning.telling import told, told_name, told_spellings
from paperfoe.meaning.types import (
    POINT,
    YES_NO,
    CardType,
    Declared,
    Field,
    ListType,
    PieceType,
    Type,
    without_maybe,
)
from paperfoe.meaning.values import Card, Piece, Point, Value
from paperfoe.problems import Error, Problem

CHANGED = Reason("note", marked("The rules have changed since, so they can no longer explain this."))


def showing(match: Match, with_why: bool) -> Showing:
    """Explaining the orders can take longer than playing the turn."""
    plays, album = match.in_one_go(), Album(match.program)
    unheaded = HEADING if match.is_choosing else ""
    heading = next((line.text for line in plays[-1].turn.lines if line.kind == "heading"), unheaded)
    return {
        "title": title(match),
        "turn": match.played.turn.number,
        "heading": told(heading),
        "status": status(match),
        "lines": lines(plays, with_why, album),
        "options": option_fields(match.program, match.position) if match.is_choosing else [],
        "question": _question_view(match, album),
        "problems": [*map(problem_view, match.played.problems)],
        "mishap": mishap_of(match.played),
        "pictures": album.urls,
        "finished": match.finished and told(match.finished),
        "events": judged_events(match),
        "facts": facts(match),
        "piles": piles(match),
        "hidden": bookkeeping(match),
        "pieces": pieces(match),
        "log": log_view(match),
        "misfits": [misfit.message for misfit in match.misfits],
        "can_cancel": match.can_cancel,
        "can_undo": match.can_undo,
        "can_redo": match.can_redo,
        "waiting": [*map(told, match.waiting)],
        "can_put_first": match.can_put_first,
        "own_dice": match.own_dice,
        "own_cards": match.own_cards,
        "has_cards": bool(match.program.decks),
    }


def problem_view(found: Problem) -> ProblemView:
    return cast(ProblemView, found.to_json())


def reason_views(reasons: list[Reason]) -> list[ReasonView]:
    return [cast(ReasonView, reason.to_json()) for reason in reasons]


def line_view(line: Line) -> LineView:
    return {"kind": line.kind, "text": told(line.text)}


def title(match: Match) -> str:
    host, *addons = (told(pack.title) for pack in match.program.packs)
    others = tr_list(addons) if spoken() else " and ".join(addons)
    return tr("{bot}, with {addons}", bot=host, addons=others) if addons else host


def status(match: Match) -> Status:
    if match.is_choosing:
        return "choosing"
    if match.played.prompt:
        return "asking"
    if match.played.problems:
        return "failed"
    return "ready" if match.finished is None else "finished"


def question(match: Match) -> Asking | None:
    prompt, default = match.played.prompt, match.default()
    if prompt is None:
        return None
    type_ = prompt.request.type if isinstance(prompt.request, Question) and prompt.kind != "tie" else None
    return {
        "kind": prompt.kind,
        "key": prompt.request.key,
        "text": told(prompt.text),
        **_control(match, prompt),
        **help_for(_about(match, prompt), type_),
        "also": _other_words(type_) if type_ else [],
        "fields": question_fields(match.program, match.position, prompt, default and default[0]),
        "default": told_line(default[0], type_, match.position) if default else None,
        "usual": usual_of(default[0], type_, match.position) if default else None,
    }


def _other_words(type_: Type) -> list[str]:
    members = members_of(type_)
    if spoken() is None:
        return [words for one in members if other_spellings(one) for words in (one.name, *one.label.also)]
    if without_maybe(type_) is YES_NO:
        return ["yes", "no"]
    return [words for one in members for words in (*told_spellings(one), one.name, *other_spellings(one))]


def _control(match: Match, prompt: Prompt) -> Control:
    control, played = control_for_prompt(prompt, match.position), match.played
    if prompt.kind != "argument":
        return control
    event = events_of(match.program)[played.turn.name]
    chosen = dict(zip(event.parameters, played.arguments, strict=False))
    judge = partial(words_against, match.program, match.position)
    return narrowed(match, judge, event, chosen, event.parameters[len(chosen)], control)


def _question_view(match: Match, album: Album) -> QuestionView | None:
    asking = question(match)
    if asking is None:
        return None
    why = reason_views(why_asked(match))
    shown = {"parts": album.parts(asking["text"]), "reasons": reasons_for_asking(match), "why": why}
    return cast(QuestionView, {**asking, **shown})


def reasons_for_asking(match: Match) -> list[str]:
    whole = match.played.trace
    reasons = plain_reasons(whole.open, Grounds(whole)) if whole and whole.open and not whole.cut else []
    return [*map(told, reasons)]


def _about(match: Match, prompt: Prompt) -> str:
    match request := prompt.request:
        case Deal():
            return request.source[0].label.about
        case Question() if prompt.kind == "argument":
            parameters = events_of(match.program)[match.played.turn.name].parameters
            return next(each.label.about for each in parameters if each.place == request.place)
        case Question() if target := asked_for(request):
            return target[0].label.about
    return ""


def why_asked(match: Match) -> list[Reason]:
    """What the rules were doing when they stopped, at a question or at a mistake."""
    played = match.played
    if played.is_over or played.trace is None:
        return []
    found = account.why_asked(played.trace) if spoken() else report.why_asked(played.trace)
    if played.prompt:
        found.append(Reason("question", tr("So the rules need this from you."), played.prompt.request.place))
    return found


def orders(played: Played) -> list[tuple[str, list[Reason]]]:
    """Each thing said, with what it rests on."""
    said = played.turn.orders
    explain, changed = (
        account.why_said if spoken() else report.why_said,
        CHANGED._replace(text=tr(CHANGED.text)),
    )
    reasons = explain(played.trace, len(said)) if played.trace else [[changed]] * len(said)
    return list(zip(map(told, said), reasons, strict=True))


def lines(plays: list[Played], with_why: bool, album: Album) -> list[LineView]:
    """Headings are only needed to tell several turns and events apart."""
    found = [view for played in plays for view in turn_lines(played, album)]
    if with_why:
        explained = (reasons for played in plays for _, reasons in orders(played))
        for view, reasons in zip((view for view in found if view["kind"] == "order"), explained, strict=True):
            view["why"] = reason_views(reasons)
    return [view for view in found if view["kind"] != "heading" or len(plays) > 1]


def bookkeeping(match: Match) -> Bookkeeping:
    return {
        "facts": facts(match, hidden=True),
        "piles": piles(match, hidden=True),
        "events": events(match, hidden=True),
    }


def facts(match: Match, hidden: bool = False) -> list[FactView]:
    if match.is_choosing or (hidden and not _hides_facts(match.program)):
        return []
    named = named_targets(match.program, match.position, lambda target: _is_hidden(target) == hidden)
    spent, shown = _spent_cards(match), _FactViews(match)
    return [shown.of(name, target) for name, target in named.items() if spent.isdisjoint(target[1][:1])]


@lru_cache(maxsize=4)
def _hides_facts(program: Program) -> bool:
    kinds = [type_ for type_ in program.types if isinstance(type_, PieceType | CardType)]
    fields = [field for type_ in kinds for field in type_.fields.values()]
    return any(each.label.hidden for each in (*program.facts, *kinds, *fields))


def _is_hidden(target: Target) -> bool:
    """The fields of a hidden kind of piece are hidden with it."""
    part, of = target
    is_field = not isinstance(part, Fact) or part.owner is not None
    return part.label.hidden or (is_field and of[0].type.label.hidden)


def _spent_cards(match: Match) -> set[Card]:
    """Those that the player gave no name, and that are done with. They can never come up again."""
    nameless = {card for card in match.position.strays.values() if is_stand_in(card)}
    if not nameless:
        return nameless
    current = match.latest().names_drawn | {card.name for _, card in match.position.state.in_play}
    return {card for card in nameless if card.name not in current}


def fact(match: Match, name: str, target: Target) -> FactView:
    return _FactViews(match).of(name, target)


class _FactViews:
    """A field is asked for in the same way for every piece, so that is worked out once."""

    def __init__(self, match: Match) -> None:
        self._program, self._position = match.program, match.position
        self._asking: dict[Fact | Field, tuple[Help, Control]] = {}

    def of(self, name: str, target: Target) -> FactView:
        (part, of), known = target, value_of(target, self._position)
        piece = None if isinstance(part, Fact) and not part.owner else name_shown(of[0], self._position)
        arguments = of[1:] if piece else of
        if known is None and isinstance(part, Fact) and part.option:
            known = tuple(values_of(self._program, self._position, [part]).values()) or None
        label = name.removeprefix(f"{piece}.") if piece else name
        if part.label.words or spoken():
            label = label_of(target, self._position)
        if part not in self._asking:
            self._asking[part] = (
                help_for(part.label.about, part.type),
                control_for_type(part.type, self._position),
            )
        help_, control = self._asking[part]
        usual = usual_of(known[0], part.type, self._position) if known else None
        value = for_reading(known[0], usual["words"]) if known and usual else None
        return {
            "name": name,
            "label": label,
            "family": part.key if arguments else None,
            "family_label": (own_words(part) or part.key) if arguments else None,
            "kind": "fact" if isinstance(part, Fact) else "name" if part is NAME else "card",
            "piece": piece,
            "piece_kind": _called(of[0].type) if piece else None,
            "value": piece if part is NAME else value,
            "usual": usual,
            "each_turn": isinstance(part, Fact) and part.each_turn,
            "from_pack": bool(of and known and _from_pack(self._program).get(target, ...) == known[0]),
            **help_,
            **control,
        }


@lru_cache(maxsize=4)
def _from_pack(program: Program) -> dict[Any, Value]:
    """What the pack says of its own pieces, in their table or by starting values."""
    run = Run(program, Umpire(), for_player=True)
    with suppress(Error):
        run.start_turn()
    return run.state.values()


def piles(match: Match, hidden: bool = False) -> list[PileView]:
    """Only how many cards each holds: the next card is not decided until it is drawn."""
    return [
        {
            "name": pile_label((deck, of)),
            "label": told(pile_words((deck, of))),
            "cards": len(pile),
            "discards": len(pile.discards),
        }
        for (deck, of), pile in match.position.state.piles.items()
        if deck.label.hidden == hidden
    ]


def pieces(match: Match) -> list[PieceView]:
    """A piece whose own place is not known just now is `last_seen` where it stood before."""
    state, earlier, sides = match.position.state, _last_seen(match), _sides(match)
    found: list[PieceView] = []
    for piece in pieces_in_order(match.program, match.position):
        values = {name: state.facts.get(field, {}).get((piece,)) for name, field in piece.type.fields.items()}
        values |= earlier.get(piece, {})
        points = {
            told_name(piece.type.fields[name]) if spoken() else name: list(value)
            for name, value in values.items()
            if isinstance(value, Point) and not _is_hidden((piece.type.fields[name], (piece,)))
        }
        found.append(
            {
                "type": piece.type.name,
                "name": name_shown(piece, match.position),
                "side": sides.get(piece, _called(piece.type)),
                "points": points,
                "last_seen": piece in earlier,
            }
        )
    return found


def _sides(match: Match) -> dict[Piece, str]:
    """The first list that holds a piece is most often its side."""
    sides: dict[Piece, str] = {}
    lists = {each for each in match.program.facts if _holds_pieces(each) and not each.label.hidden}
    named = named_targets(match.program, match.position, lambda each: each[0] in lists) if lists else {}
    for name, target in named.items():
        part, (held,) = target[0], value_of(target, match.position) or (None,)
        side = name.replace(part.key, part.label.words or part.key, 1)
        for piece in held or ():
            sides.setdefault(piece, told(target_words(target)) if spoken() else side)
    return sides


def _called(thing: Declared | Variable) -> str:
    return told_name(thing, label_or_name(thing))


def _holds_pieces(part: Fact) -> bool:
    type_ = without_maybe(part.type)
    return isinstance(type_, ListType) and isinstance(without_maybe(type_.item), PieceType)


def _last_seen(match: Match) -> dict[Piece, dict[str, Point]]:
    state = match.position.state
    found: dict[Piece, dict[str, Point]] = {}
    for type_, of_type in state.pieces.items():
        places = (f for f in type_.fields.values() if without_maybe(f.type) is POINT and not f.parameters[1:])
        if field := next(places, None):
            lost = [piece for piece in of_type.values() if (piece,) not in state.facts.get(field, {})]
            told = last_told(field, lost, match.turns).items()
            found |= {piece: {field.name: at} for piece, at in told if isinstance(at, Point)}
    return found


def events(match: Match, hidden: bool = False) -> list[EventView]:
    return [
        {
            "name": name,
            "title": told_name(block, title_of(block)),
            "about": told(block.label.about),
            "parameters": [parameter.name for parameter in block.parameters],
            "parameter_labels": [*map(_called, block.parameters)],
        }
        for name, block in events_of(match.program).items()
        if block.label.hidden == hidden and not match.is_choosing
    ]


def judged_events(match: Match) -> list[EventView]:
    """With the reason against each that would be refused whatever its arguments."""
    blocks, found = events_of(match.program), events(match)
    for view in found:
        if words := match.foreseen_refusal(blocks[view["name"]], {}):
            view["refused"] = told(words)
    return found
