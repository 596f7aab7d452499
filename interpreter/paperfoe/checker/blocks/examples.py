"""An example, and the lines that only it may have: `given` and `expect`."""

from dataclasses import replace

from paperfoe.checker.blocks import changes, steps
from paperfoe.checker.declarations import data_files
from paperfoe.checker.scope import Scope
from paperfoe.checker.values import expressions
from paperfoe.checker.values.coercion import mismatch, present
from paperfoe.meaning import bodies, code
from paperfoe.meaning.program import Block
from paperfoe.meaning.types import TEXT, WHOLE, CardType
from paperfoe.syntax import tree


def declare_example(node: tree.Example, scope: Scope) -> None:
    example = Block(
        expressions.plain_text(node.title, scope), node.title.place, scope.names.addon, "example", ()
    )
    scope.findings.program.examples.append(example)

    def check() -> None:
        inner = replace(scope.inner(), uses=scope.findings.uses[example], may_act=True, in_example=True)
        example.body = steps.check_steps(node.body, node.place, inner)

    scope.findings.unchecked[example] = check


def example_line(line: tree.Simple | tree.Given | tree.GivenValues, scope: Scope) -> list[bodies.Step]:
    if not scope.in_example:
        scope.report("meaning.only_in_example", line.place)
        return []
    if isinstance(line, tree.GivenValues):
        found = (changes.change(each, scope, given=True) for each in line.changes)
        return [step for step in found if step]
    if isinstance(line, tree.Simple):
        if line.verb == "expect":
            return [bodies.Expect(line.place, expressions.condition(line.value, scope))]
        words = expressions.wanted(line.value, scope, TEXT, "`said`")
        return [bodies.ExpectSaid(line.place, words, line.verb == "expect not said")]
    if line.kind == "facts":
        files = (data_files.data(name, scope) for name in line.values)
        return [bodies.GivenFacts(line.place, data) for data in files if data is not None]
    return [
        bodies.Given(line.place, line.kind, tuple(_given(line.kind, node, scope) for node in line.values))
    ]


def _given(kind: str, node: tree.Expression, scope: Scope) -> code.Expression:
    if kind == "rolls":
        return expressions.wanted(node, scope, WHOLE, "`given rolls`")
    if kind == "answers" and isinstance(node, tree.Name) and len(scope.members(node.text)) > 1:
        # Only the question can say which choice is meant, and it takes a member by name.
        return code.Constant(node.place, TEXT, node.text)
    value = expressions.value(node, scope, TEXT if kind == "cards" else None)
    if kind == "answers" or value.type is TEXT or isinstance(present(value).type, CardType):
        return value
    return mismatch(value, "a card's name", scope, "`given cards`")
