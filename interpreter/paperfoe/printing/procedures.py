"""Steps as numbered procedures."""

from dataclasses import replace
from typing import TypeAlias, assert_never

from paperfoe.analysis.parts import bare, rules_of
from paperfoe.language import marked, spoken
from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Expression
from paperfoe.meaning.hiding import is_bookkeeping
from paperfoe.meaning.types import YES_NO, ListType, without_maybe
from paperfoe.printing.phrases import Phrases
from paperfoe.printing.sentences import tr_words, tr_words_count
from paperfoe.printing.sheet import Line, Words, words
from paperfoe.printing.vocabulary import digits_of, is_short, name_of, with_capital, within_sentence
from paperfoe.problems.node import walk

SPEAKING = {
    "say": marked("Announce: {text}"),
    "wait": marked("Announce, and carry out before going on: {text}"),
    "finish": marked("The game ends: {text}"),
}
CARD_MOVES = {
    "add": marked("Shuffle {cards} into {pile}."),
    "remove": marked("Take {cards} out of the game, from {pile}."),
    "put on top": marked("Put {cards} on top of {pile}."),
    "put under": marked("Put {cards} under {pile}."),
}
OneSentence: TypeAlias = (
    bodies.SetFact
    | bodies.Do
    | bodies.RemoveItem
    | bodies.RemovePiece
    | bodies.Forget
    | bodies.MoveCard
    | bodies.Shuffle
    | bodies.Stop
    | bodies.Transfer
)


def procedure(steps: bodies.Steps, say: Phrases) -> list[Line]:
    return [line for step in steps.steps if not is_bookkeeping(step) for line in _lines(step, say)]


def reason_for(because: Expression | None, say: Phrases) -> Words:
    spans = say.speech(because) if because else ()
    return tuple(span._replace(style="plain") if span.style == "said" else span for span in spans)


def naming(let: bodies.Let, say: Phrases) -> Line:
    return Line(tr_words("Let {name} be {value}.", name=say.name(let.variable), value=say.of(let.value)))


def if_words(condition: Expression, say: Phrases) -> Words:
    return tr_words("**If** {condition}", condition=say.condition(condition))


def leading_to(opening: Words, inside: list[Line], reason: Words = (), *, is_branch: bool = False) -> Line:
    """One step goes on the same line, but not an "if" within an "if": "Otherwise" could answer either."""
    if not inside:
        return Line(tr_words("{opening}, do nothing.", opening=opening), reason, has_if=is_branch)
    step = inside[0]
    if len(inside) > 1 or step.inside or (reason and step.reason) or (is_branch and step.has_if):
        return Line(words(opening, ":"), reason, inside)
    first, *rest = step.text
    # Only English is known to start every step with a word that may lose its capital.
    if spoken() or first.style == "said" or first.text == "[":
        text = words(opening, ": ", step.text)
    else:
        text = words(opening, ", ", first._replace(text=first.text[:1].lower() + first.text[1:]), *rest)
    return Line(text, reason or step.reason, has_if=is_branch or step.has_if)


def _lines(step: bodies.Step, say: Phrases) -> list[Line]:
    match step:
        case bodies.Guard(lines=(bodies.Rule(outcome=bodies.Steps(steps=(bodies.Say(text=text), *_))),)):
            refusal = tr_words(
                "**If** {condition}, this cannot be done: {text}",
                condition=say.condition(step.condition, holds=False),
                text=say.speech(text),
            )
            return [Line(refusal, has_if=True)]
        case bodies.Rules():
            return [_branch(rule, index == 0, say) for index, rule in enumerate(rules_of(step))]
        case bodies.Let():
            return [naming(step, say)]
        case bodies.ForEach(each=each, body=body):
            opening = tr_words("**For each** {each}", each=say.clauses((each,)))
            return [leading_to(opening, procedure(body, say))]
        case bodies.ForEachChosen():
            return [_for_each_chosen(step, say)]
        case bodies.Loop(kind="until", value=value, body=body):
            again = Line(tr_words("Unless {condition}, go round again.", condition=say.condition(value)))
            return [Line(tr_words("**Repeat**:"), inside=[*procedure(body, say), again])]
        case bodies.Loop(kind="while", value=value, body=body):
            opening = tr_words("**Repeat as long as** {condition}", condition=say.condition(value))
            return [leading_to(opening, procedure(body, say))]
        case bodies.Loop(value=value, body=body):
            return [
                leading_to(tr_words("**Repeat** {count} times", count=say.term(value)), procedure(body, say))
            ]
        case bodies.Say(verb="say" | "wait", text=text) if say.on_aid:
            return [Line(say.speech(text))]
        case bodies.Do(call=call, result=None) if say.on_aid:
            return _carried_out(call, say)
        case bodies.Say(verb=verb, text=text):
            return [Line(tr_words(SPEAKING[verb], text=say.speech(text)))]
        case bodies.Given() | bodies.GivenFacts() | bodies.Expect() | bodies.ExpectSaid() | bodies.Assume():
            return []
    return [Line(_sentence(step, say))]


def _carried_out(call: code.Call, say: Phrases) -> list[Line]:
    """An aid has no entry to turn to, so the steps stand here, unless they have a heading or a label."""
    is_fixed = all(isinstance(bare(each), code.Constant | code.Local) for each in call.arguments)
    body = say.unexplained(call.block) if is_fixed else None
    inner = say.given(call.block, call.arguments)
    # A `stop` among them would seem to end the steps that called them.
    if body and not any(
        isinstance(part, bodies.Stop) and not part.repeating for part in walk(body, code.Code)
    ):
        if isinstance(body, bodies.Steps):
            return procedure(body, inner)
        if isinstance(body, bodies.Rules) and body.mode == "first" and _is_one_if(body):
            return _lines(body, inner)
    if call.block.label.words:
        return [Line(words(with_capital(say.of(call)), "."))]
    return [Line(tr_words("Carry out {steps}.", steps=say.of(call)))]


def _is_one_if(rules: bodies.Rules) -> bool:
    return all(
        isinstance(line, bodies.Rule) and isinstance(line.outcome, bodies.Steps) for line in rules.lines
    )


def _for_each_chosen(loop: bodies.ForEachChosen, say: Phrases) -> Line:
    opening = _repeating(loop, say)
    choosing = tr_words(
        "Choose {name} by {choice}, leaving out any that this loop has already had. "
        "If none is left, stop repeating.",
        name=say.name(loop.variable),
        choice=say.of(loop.call),
    )
    return Line(opening, inside=[Line(choosing), *procedure(loop.body, say)])


def _repeating(loop: bodies.ForEachChosen, say: Phrases) -> Words:
    most = loop.most and tr_words_count(
        "up to {count} time", "up to {count} times", digits_of(loop.most), count=say.term(loop.most)
    )
    test = loop.condition and say.condition(loop.condition)
    if most and test:
        return tr_words("**Repeat** {often}, as long as {condition}:", often=most, condition=test)
    if test:
        return tr_words("**Repeat** as long as {condition}:", condition=test)
    return tr_words("**Repeat** {often}:", often=most) if most else tr_words("**Repeat**:")


def _transfer(step: bodies.Transfer, say: Phrases) -> Words:
    amount, at_most, source, target = step.written
    what = tr_words("up to {amount}", amount=say.term(amount)) if at_most else say.term(amount)
    if target:
        done = tr_words(
            "Move {amount} from {source} to {target}",
            amount=what,
            source=say.of(source),
            target=say.of(target),
        )
    else:
        done = tr_words("Take {amount} from {source}", amount=what, source=say.of(source))
    if isinstance(without_maybe(source.type), ListType):
        return tr_words("{step}, if it is there.", step=done)
    if step.result:
        return tr_words("{step}, and let {name} be how many.", step=done, name=say.name(step.result))
    return words(done, ".")


def _branch(rule: bodies.Rule, is_first: bool, say: Phrases) -> Line:
    assert isinstance(rule.outcome, bodies.Steps)
    if not rule.condition:
        opening = tr_words("**Always**") if is_first else tr_words("**Otherwise**")
    elif is_first:
        opening = if_words(rule.condition, say)
    else:
        opening = tr_words("**Otherwise, if** {condition}", condition=say.condition(rule.condition))
    steps, reason = procedure(rule.outcome, say), reason_for(rule.because, say)
    return leading_to(opening, steps, reason, is_branch=bool(rule.condition) or not is_first)


def _sentence(step: OneSentence, say: Phrases) -> Words:
    match step:
        case bodies.SetFact():
            return _change(step, say)
        case bodies.Transfer():
            return _transfer(step, say)
        case bodies.Do(call=call, result=code.Variable() as result):
            return tr_words(
                "Carry out {steps}, and let {name} be its result.", steps=say.of(call), name=say.name(result)
            )
        case bodies.Do(call=call):
            return tr_words("Carry out {steps}.", steps=say.of(call))
        case bodies.RemoveItem(value=value, target=target):
            return tr_words("Strike {value} from {list}, once.", value=say.term(value), list=say.of(target))
        case bodies.RemovePiece(piece=piece):
            return tr_words("Take {piece} off the table.", piece=say.term(piece))
        case bodies.Forget():
            return _forgetting(step, say)
        case bodies.MoveCard(verb=verb, cards=cards, pile=code.Pile() as pile):
            return tr_words(CARD_MOVES[verb], cards=say.term(cards), pile=say.of(pile))
        case bodies.MoveCard(cards=cards):
            return tr_words("Discard {cards}.", cards=say.of(cards))
        case bodies.Shuffle(pile=pile, with_discards=False):
            return tr_words("Shuffle {deck}, leaving its discards where they are.", deck=say.of(pile))
        case bodies.Shuffle(pile=pile, everything=True):
            return tr_words("Shuffle the discards and the cards in play back into {deck}.", deck=say.of(pile))
        case bodies.Shuffle(pile=pile):
            return tr_words("Shuffle the discards back into {deck}.", deck=say.of(pile))
        case bodies.Stop():
            return _stopping(step, say)
    assert_never(step)


def _forgetting(step: bodies.Forget, say: Phrases) -> Words:
    fact = step.fact
    if step.arguments is not None:
        return tr_words(
            "Rub out {fact}.", fact=say.answer(code.ReadFact(step.place, fact.type, fact, step.arguments))
        )
    if fact.owner:
        return tr_words(
            "Rub out every {kind}’s {fact}.", kind=within_sentence(fact.owner), fact=name_of(fact)
        )
    return tr_words("Rub out every {fact}.", fact=name_of(fact))


def _stopping(step: bodies.Stop, say: Phrases) -> Words:
    if not (value := step.value):
        if step.repeating:
            return tr_words("Stop repeating.")
        return tr_words("Stop here.") if say.on_aid else tr_words("This entry is finished.")
    is_test = value.type is YES_NO and not is_short(value)
    result = tr_words("yes if {condition}", condition=say.condition(value)) if is_test else say.of(value)
    if say.on_aid:
        return tr_words("Stop here, with the result {result}.", result=result)
    return tr_words("This entry is finished, and its result is {result}.", result=result)


def _change(step: bodies.SetFact, outer: Phrases) -> Words:
    slots = {slot.variable: outer.term(slot.value) for slot in step.slots}
    say = replace(outer, standing_for={**outer.standing_for, **slots})
    target, value = step.target, bare(step.value)
    # `add` and `remove` read the very node that they then set.
    if isinstance(value, code.Arithmetic | code.Join) and bare(value.left) is target:
        parts = {"amount": say.of(value.right), "fact": say.of(target)}
        if isinstance(without_maybe(target.type), ListType):
            return tr_words("Add {amount} to the end of {fact}.", **parts)
        if isinstance(value, code.Arithmetic) and value.operator == "+":
            return tr_words("Add {amount} to {fact}.", **parts)
        return tr_words("Take {amount} from {fact}.", **parts)
    if value.type is YES_NO and not is_short(value) and not isinstance(value, code.Conditional):
        return tr_words(
            "Set {fact} to yes if {condition}, and else to no.",
            fact=say.of(target),
            condition=say.condition(value),
        )
    return tr_words("Set {fact} to {value}.", fact=say.of(target), value=say.of(value))
