"""Rules as numbered priorities or a flowchart."""

from paperfoe.analysis.parts import bare, rules_of
from paperfoe.language import marked, spoken, tr
from paperfoe.meaning import bodies, code
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.types import TEXT, YES_NO
from paperfoe.printing.phrases import Phrases
from paperfoe.printing.procedures import if_words, leading_to, naming, procedure, reason_for
from paperfoe.printing.sentences import tr_words, tr_words_in
from paperfoe.printing.sheet import Grid, Line, SheetEntry, Words, joined, strong, styled, text_of, words
from paperfoe.printing.vocabulary import with_capital
from paperfoe.problems.node import walk

LEADS = {
    "first": marked("Take the first that applies."),
    "sum all": marked("Add up all that apply."),
    "list all": marked("Take all that apply, in this order."),
}


def add_rules(entry: SheetEntry, rules: bodies.Rules, say: Phrases, *, may_chart: bool) -> None:
    if may_chart and _is_question_tree(rules):
        entry.chart = _chart(rules, say)
        return
    match rules.lines:
        case (bodies.Rule(condition=None, outcome=code.Typed() as only, because=None),):
            entry.lead = words(say.of(only))
        case (bodies.Rule(condition=None, outcome=bodies.Steps() as steps),):
            entry.lines = procedure(steps, say)
        case (*lets, bodies.Rule(condition=None, outcome=code.Typed() as only, because=None)) if all(
            isinstance(line, bodies.Let) for line in lets
        ):
            last = tr_words("The result is {result}", result=result(only, say))
            entry.lines = [*_priorities(rules, say)[:-1], Line(last)]
        case _ if say.on_aid and _is_plain_list(rules):
            entry.lead, entry.grid = tr_words(LEADS[rules.mode]), _as_grid(rules, say)
        case _:
            has_let = any(isinstance(line, bodies.Let) for line in rules.lines)
            entry.lead = words(tr(LEADS[rules.mode]), " " + tr("After a “Let”, read on.") if has_let else "")
            entry.lines = _priorities(rules, say)


def add_value(entry: SheetEntry, value: Expression, say: Phrases) -> None:
    """A value that depends on a condition reads best as priorities, which need no brackets."""
    while isinstance(value, code.Conditional):
        entry.lines.append(Line(giving(if_words(value.condition, say), value.value, say)))
        value = value.other
    if entry.lines:
        entry.lead = tr_words(LEADS["first"])
        entry.lines.append(Line(giving(tr_words("**Otherwise**"), value, say)))
    else:
        entry.lead = result(value, say)


def giving(opening: Words, value: Expression, say: Phrases) -> Words:
    return tr_words("{opening} → {result}", opening=opening, result=result(value, say))


def result(value: Expression, say: Phrases) -> Words:
    if say.question(value):
        return say.answer(value)
    if say.on_aid and is_quoted(value) and (speech := say.speech(value)):
        return speech
    phrase = say.of(value)
    if isinstance(value, code.Comprehension):
        return tr_words("a list of {items}", items=phrase)
    if isinstance(value, Constant) and value.type is not TEXT:
        return styled(phrase, "strong")
    is_named = isinstance(value, code.Call | code.ReadFact)
    if value.type is YES_NO and (say.on_aid or not is_named):
        return tr_words(
            "yes, if {condition}", condition=say.condition(value) if say.on_aid or spoken() else phrase
        )
    return phrase


def _opening(rule: bodies.Rule, rules: bodies.Rules, say: Phrases) -> Words:
    if rule.condition:
        return if_words(rule.condition, say)
    if _is_always(rule, rules):
        return tr_words("**Always**")
    return tr_words("**Otherwise**") if rules.mode == "first" else tr_words("**If none above applies**")


def _is_always(rule: bodies.Rule, rules: bodies.Rules) -> bool:
    return not rule.condition and (rule is rules_of(rules)[0] or rule.opening == "always")


def _priorities(rules: bodies.Rules, say: Phrases) -> list[Line]:
    lines = []
    for rule in rules.lines:
        if isinstance(rule, bodies.Let):
            lines.append(naming(rule, say))
            continue
        opening = _opening(rule, rules, say)
        reason = reason_for(rule.because, say)
        if isinstance(rule.outcome, bodies.Steps):
            steps = procedure(rule.outcome, say)
            lines.append(leading_to(opening, steps, reason, is_branch=not _is_always(rule, rules)))
        elif isinstance(rule.outcome, bodies.Rules):
            lines.append(Line(words(opening, ":"), reason, _priorities(rule.outcome, say)))
        else:
            lines.append(Line(giving(opening, rule.outcome, say), reason))
    return lines


def _is_plain_list(rules: bodies.Rules) -> bool:
    return all(isinstance(line, bodies.Rule) and isinstance(line.outcome, Expression) for line in rules.lines)


def _as_grid(rules: bodies.Rules, say: Phrases) -> Grid:
    rows = []
    is_signed = rules.mode == "sum all" or any(sign_of(rule.outcome) < 0 for rule in rules_of(rules))
    for rule in rules_of(rules):
        assert isinstance(rule.outcome, Expression)
        outcome = result(rule.outcome, say)
        if is_signed and sign_of(rule.outcome) > 0:
            outcome = words(strong("+"), outcome)
        opening = (rule.condition and say.question(rule.condition)) or _opening(rule, rules, say)
        rows.append([with_reason(opening, reason_for(rule.because, say)), outcome])
    return Grid([], rows, 1)


def sign_of(outcome: object) -> int:
    """1 for a fixed number over 0, -1 for one under 0, and 0 for anything else."""
    value = bare(outcome) if isinstance(outcome, Expression) else None
    if isinstance(value, Constant) and type(value.value) in (int, float):
        return int(value.value > 0) - int(value.value < 0)
    return 0


def is_quoted(value: Expression) -> bool:
    return value.type is TEXT and isinstance(value, Constant | code.MakeText)


def with_reason(text: Words, reason: Words) -> Words:
    return (
        words(
            text, styled(words("\n", tr_words_in("under a rule", "because {reason}", reason=reason)), "aside")
        )
        if reason
        else text
    )


def _is_question_tree(rules: bodies.Rules) -> bool:
    """Nested rules, or several conditions of which half or more are put to the player."""
    found = [rule for rule in rules_of(rules) if rule.condition]
    asked = [rule for rule in found if any(map(_is_question, walk(rule.condition, code.Code)))]
    is_nested = any(isinstance(rule.outcome, bodies.Rules) for rule in found)
    return rules.mode == "first" and (is_nested or (len(found) > 1 and 2 * len(asked) >= len(found)))


def _is_question(part: object) -> bool:
    return isinstance(part, code.Ask) or (
        isinstance(part, code.ReadFact) and part.type is YES_NO and not part.fact.start
    )


def _chart(rules: bodies.Rules, say: Phrases) -> list[Line]:
    lines: list[Line] = []
    for rule in rules.lines:
        if isinstance(rule, bodies.Let):
            lines.append(naming(rule, say))
            continue
        reason = reason_for(rule.because, say)
        inside = _chart(rule.outcome, say) if isinstance(rule.outcome, bodies.Rules) else []
        answer = () if isinstance(rule.outcome, bodies.Rules) else _answer(rule.outcome, say)
        if rule.condition:
            question = say.question(rule.condition) or _as_question(say.condition(rule.condition))
            question = with_capital(question) if say.on_aid else question
            lines.append(Line(question, reason, inside, answer, "question"))
        else:
            lines += inside or [Line(answer, reason, shape="result")]
    return lines


def _as_question(condition: Words) -> Words:
    if spoken():
        return tr_words_in("a flowchart's question", "See whether {condition}.", condition=condition)
    return condition if text_of(condition).endswith(("?", "?”")) else words(condition, "?")


def _answer(outcome: Expression | bodies.Steps, say: Phrases) -> Words:
    if isinstance(outcome, Expression):
        return result(outcome, say)
    return run_together(procedure(outcome, say)) or tr_words("Do nothing.")


def run_together(lines: list[Line]) -> Words:
    parts = (
        words(line.text, words(" (", run_together(line.inside), ")") if line.inside else ()) for line in lines
    )
    return joined(parts, "\n", "\n")
