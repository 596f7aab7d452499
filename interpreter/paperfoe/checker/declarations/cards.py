"""Cards that are written out one by one, and the names of cards."""

from dataclasses import replace
from functools import partial

from paperfoe.checker.declarations import facts
from paperfoe.checker.declarations.collection import Declarer
from paperfoe.checker.declarations.extensions import same_shape
from paperfoe.checker.scope import SUGGESTIONS, Findings, Scope
from paperfoe.checker.values import expressions, literals
from paperfoe.files.limits import exceeded, limits
from paperfoe.meaning.program import Deck
from paperfoe.meaning.values import Card
from paperfoe.problems import problem
from paperfoe.problems.english import quoted_names
from paperfoe.syntax import tree


def find_deck(name: tree.Name, scope: Scope) -> Deck | None:
    deck = scope.names.find(name.text)
    if isinstance(deck, Deck):
        scope.mention(name.place, deck)
        return deck
    if not scope.names.is_broken(name.text):
        near = None
        if len(scope.findings.problems) < SUGGESTIONS:
            decks = [each for each in scope.names.visible() if isinstance(each, Deck)]
            near = next((each.name for each in decks if each.card_type is deck), None)
        near = near or scope.closest_of_kind(name.text, Deck)
        scope.report("meaning.unknown_deck", name.place, name=name.text, suggestion=near)
    return None


def declare_cards(declarer: Declarer) -> None:
    scope = declarer.scope
    seen: dict[tuple[Deck, str], Card] = {}
    for node in declarer.nodes:
        if not isinstance(node, tree.Card) or not (deck := find_deck(node.deck, scope)):
            continue
        name = expressions.plain_text(node.name, scope).strip()
        card = Card(name, node.name.place, scope.names.addon, deck.card_type, deck, node.copies)
        if not name:
            scope.report("meaning.card_without_name", card.place)
        if (first := seen.setdefault((deck, name), card)) is not card:
            scope.report("meaning.card_twice", card.place, name=name, first=str(first.place))
        deck.cards.append(card)
        card.type.cards.append(card)
        _declare_blocks(card, node, declarer)
        scope.findings.unchecked[card] = partial(_check_values, card, node, scope)


def _declare_blocks(card: Card, node: tree.Card, declarer: Declarer) -> None:
    scope = replace(declarer.scope, itself=card.type.itself)
    for written in node.blocks:
        name = written.name
        model = card.type.blocks.get(name.text)
        if model is None:
            known = card.type.blocks
            scope.report(
                "meaning.card_block",
                name.place,
                name=name.text,
                kind=card.type.name,
                blocks=quoted_names(known) or "none",
                suggestion=scope.findings.closest(name.text, known),
            )
        elif same := card.blocks.get(name.text):
            scope.report("meaning.declared_twice", name.place, name=name.text, first=str(same.place))
        else:
            scope.mention(name.place, model)
            draft = declarer.draft_block(written, scope)
            if same_shape(draft.original, model):
                draft.model, card.blocks[name.text] = model, draft.block
                scope.findings.stated.discard(draft.block)


def _check_values(card: Card, node: tree.Card, scope: Scope) -> None:
    fields = card.type.fields
    card.fields = {}  # A check that was put off starts again.
    has_unknown = False
    scope.findings.spend(8 * len(fields))
    for line in node.values:
        name = line.name.text
        if name not in fields:
            scope.report(
                "meaning.no_such_field",
                line.name.place,
                kind=card.type.name,
                name=name,
                fields=quoted_names(fields) or "none",
                suggestion=scope.findings.closest(name, fields),
            )
            scope.findings.spend(2 * len(fields))
            has_unknown = True
        elif name in card.fields:
            scope.report("meaning.field_twice", line.name.place, name=name)
        else:
            scope.mention(line.name.place, fields[name])
            inner = facts.field_scope(fields[name], card.type, scope, line.value)
            card.fields[name] = expressions.wanted(line.value, inner, fields[name].type, f"`{name}`")
    for field in fields.values():
        scope.findings.finish(field)
    missing = [name for name, field in fields.items() if name not in card.fields and not field.default]
    # An unknown field is probably the missing one, misspelt.
    if missing and not has_unknown:
        scope.report("meaning.card_missing_fields", card.place, name=card.name, fields=quoted_names(missing))


def check_deck_sizes(scope: Scope) -> None:
    total = 0
    for card in (card for deck in scope.findings.program.decks for card in deck.cards):
        total += card.copies
        if total > limits().cards:
            exceeded("cards", card.place, "These decks hold too many cards")
    for every, card_type in scope.findings.all_cards:
        literals.allow_list(len(card_type.cards), every.place, scope)


def check_cards_named(findings: Findings) -> None:
    """`orders["Advance"]` must name a card."""
    kinds = {card_type for card_type, _, _ in findings.cards_named}
    known = {(kind, name) for kind in kinds for card in kind.cards for name in (card.name, card.key)}
    for card_type, name, place in findings.cards_named:
        if (card_type, name) not in known:
            near = findings.closest(name, (card.name for card in card_type.cards))
            findings.problems.append(
                problem("meaning.unknown_card", place, name=name, kind=card_type.name, suggestion=near)
            )
