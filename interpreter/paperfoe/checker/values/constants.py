"""Values that are known before anything runs: a record's defaults and a table's tests."""

from paperfoe.checker.scope import Scope
from paperfoe.checker.values.literals import allow_whole
from paperfoe.meaning import code
from paperfoe.meaning.code import Constant, Expression
from paperfoe.meaning.values import Point, Record, Value


class _NotConstant(Exception):
    pass


def as_constant(value: Expression, scope: Scope) -> Constant | None:
    try:
        found = _value_of(value, scope, ())
    except _NotConstant:
        return None
    return Constant(value.place, value.type, found if allow_whole(found, value.place, scope) else None)


def _value_of(value: object, scope: Scope, entered: tuple[object, ...]) -> Value:
    match value:
        case Constant():
            return value.value
        case code.MakeList(items=items):
            return tuple(_value_of(item, scope, entered) for item in items)
        case code.MakeRecord(values=values):
            in_order = sorted(values, key=lambda pair: pair[0].index)
            return Record((*(_value_of(item, scope, entered) for _, item in in_order), value.type))
        case code.Function(name="point", arguments=arguments):
            return Point(*(_value_of(item, scope, entered) for item in arguments))
        case code.Call(block=block, arguments=()) if block not in entered:
            scope.findings.spend(10 + len(entered) // 4)
            scope.findings.finish(block)
            if isinstance(body := getattr(block, "body", None), Constant | code.Call):
                return _value_of(body, scope, (*entered, block))
    raise _NotConstant
