"""YAML and JSON to cells. No value is guessed at here: `no`, `3:1` and `010` all stay as written."""

import json
import re
from bisect import bisect_right
from typing import Any

from paperfoe.files.allowance import CHARACTERS_PER_VALUE, allowance
from paperfoe.files.building import Builder
from paperfoe.files.cells import Cell, Data
from paperfoe.files.limits import limits
from paperfoe.files.text import DASHES
from paperfoe.problems import Error, Place, Source, fail, problem

JSON_TOKEN = re.compile(r'"(?>[^"\\]++|\\.)*+"|[\[\]{}]|[^\s\[\]{},:"]+')
INDENT = re.compile(r"^[ \t]*(?:-[ \t]+)*", re.MULTILINE)
CURLY = re.compile("[“„]([^“”„]*)[”“]|‘([^‘’]*)’")
CURLY_PAIR = re.compile(r'[“„]([^“”„"\\\n]*+)[”“]')
CURLY_VALUE = re.compile(
    r"""(?m)^[ \t-]*+(?:[^\n:#"']++: ++)?(?:[“„][^“”„\n]*+[”“] *+(?:#.*)?$|[\[{][^\n"]*+$)"""
)
PLAIN_TAG = re.compile(r"tag:yaml\.org,2002:(?:str|int|float|bool|null|seq|map|timestamp)")
LONG_TEXT = re.compile(r"[|>][+-]? *$", re.MULTILINE)


def read_data(source: Source) -> Data:
    """The one value that the text holds. An empty text is an empty cell."""
    allowance().spend(len(source.text) // CHARACTERS_PER_VALUE, Place(source, 1, 1, 1, 2))
    is_meant = source.text.lstrip()[:1] in ("[", "{", '"') or (_is_named_json(source) and source.text.strip())
    if is_meant and _is_json(source):
        return _from_json(source)
    source = _straightened(source)
    try:
        return _from_yaml(source)
    except Error as error:
        if "\t" not in source.text or error.problems[0].kind != "files.bad_yaml":
            raise
    return _from_yaml(_without_tabs(source))


def is_blank(data: Data) -> bool:
    """Whether nothing was written, or YAML's or JSON's word for nothing."""
    return isinstance(data, Cell) and not data.quoted and data.text in ("", "~", "null", "Null", "NULL")


def is_null(cell: Cell) -> bool:
    """JSON's `null` or Python's `None`, which unlike the word in YAML or CSV can never be text."""
    source = cell.place.source
    return cell.text == "null" and not cell.quoted and (_is_named_json(source) or not source.text)


def _is_named_json(source: Source) -> bool:
    return source.name.lower().endswith(".json")


def _is_json(source: Source) -> bool:
    """YAML parsers stumble over some JSON, such as tabs and escaped emoji, so JSON is read as JSON."""
    try:
        json.loads(source.text, parse_int=str, parse_float=str, strict=False)
    except RecursionError:
        fail("files.too_deep", Place.of_line(source), most=limits().nesting)
    except json.JSONDecodeError as error:
        if _is_named_json(source):
            place = Place(source, error.lineno, error.colno, error.lineno, error.colno + 1)
            fail("files.bad_json", place)
        return False
    return True


def _from_json(source: Source) -> Data:
    builder = Builder()
    starts = [0, *(found.end() for found in re.finditer("\n", source.text))]
    for token in JSON_TOKEN.finditer(source.text):
        line = bisect_right(starts, token.start())
        column = token.start() - starts[line - 1] + 1
        text = token[0]
        place = Place(source, line, column, line, column + len(text))
        if text in ("[", "{"):
            builder.open(text == "{", place)
        elif text in ("]", "}"):
            builder.close()
        elif text.startswith('"'):
            builder.cell(Cell(_whole_characters(json.loads(text, strict=False)), place, quoted=True))
        else:
            builder.cell(Cell(text, place))
    return builder.documents[0]


def _from_yaml(source: Source) -> Data:
    import yaml

    builder = Builder()
    try:
        for event in yaml.parse(source.text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.ScalarEvent):
                builder.cell(_cell(event, _place(source, event.start_mark, event.end_mark)), event.anchor)
            elif isinstance(event, yaml.AliasEvent):
                builder.alias(event.anchor or "", _place(source, event.start_mark, event.end_mark))
            elif isinstance(event, yaml.CollectionStartEvent):
                place = _place(source, event.start_mark, event.end_mark)
                _check_tag(event, place)
                builder.open(isinstance(event, yaml.MappingStartEvent), place, event.anchor)
            elif isinstance(event, yaml.CollectionEndEvent):
                builder.close()
    except yaml.MarkedYAMLError as error:
        raise _yaml_trouble(source, error) from None
    except (yaml.YAMLError, ValueError, OverflowError):
        found = re.search("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", source.text)
        line = source.text.count("\n", 0, found.start() if found else 0) + 1
        fail("files.control_character", Place.of_line(source, line))
    documents = [data for data in builder.documents if not isinstance(data, Cell) or data.text or data.quoted]
    if len(documents) > 1:
        fail("files.second_document", documents[1].place)
    return documents[0] if documents else Cell("", Place.of_line(source))


def _check_tag(event: Any, place: Place) -> None:
    if event.tag and not PLAIN_TAG.fullmatch(event.tag):
        fail("files.tag", place)


def _cell(event: Any, place: Place) -> Cell:
    _check_tag(event, place)
    if event.style:
        return Cell(_whole_characters(event.value), place, quoted=True)
    text = event.value.strip()
    if curly := CURLY.fullmatch(text):
        return Cell(curly[1] or curly[2] or "", place, quoted=True)
    return Cell(text, place, quoted=event.tag == "tag:yaml.org,2002:str")


def _whole_characters(text: str) -> str:
    """An escape can spell half of a character, which could never be written out again."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _place(source: Source, start: Any, end: Any) -> Place:
    return Place(source, start.line + 1, start.column + 1, end.line + 1, end.column + 1)


def _yaml_trouble(source: Source, error: Any) -> Error:
    said = f"{error.context} {error.problem}"
    unclosed = "flow" in said or "quoted scalar" in said
    mark = error.context_mark if unclosed or "simple key" in said else error.problem_mark
    mark = mark or error.problem_mark
    line = min(mark.line + 1, len(source.lines))
    if "nesting depth" in said:
        return Error([problem("files.too_deep", Place.of_line(source, line), most=limits().nesting)])
    if "escape" in said:
        advice = "Inside double quotes, write a backslash twice, or use single quotes."
    elif unclosed:
        advice = "Close each bracket and quote that is opened here, and put commas between the items."
    elif "mapping values" in said:
        advice = "Put text that holds a colon in quotes, and line each name up with the one above it."
    elif "simple key" in said:
        advice = "Write `name: value`, with a space after the colon."
    elif re.search("block scalar|any token|alias|anchor|tag", said):
        advice = 'Put text that starts with a sign in quotes, such as ">=1.0".'
    else:
        advice = "Line it up with the lines that it belongs with. Quotes go round the whole of a value."
    place = Place(source, line, mark.column + 1, line, mark.column + 2)
    return Error([problem("files.bad_yaml", place, advice=advice)])


def _straightened(source: Source) -> Source:
    """Undo what a word processor does to indentation, quotes and the dashes of a list. No column moves."""
    if source.text.isascii():
        return source
    layout = re.compile("^[ \t\xa0-]+|[:,]\xa0+", re.MULTILINE)
    text = layout.sub(lambda found: found[0].replace("\xa0", " "), source.text)
    if not LONG_TEXT.search(text):
        text = re.sub(f"(?m)^([ \t]*)[{DASHES}•][ \xa0]", r"\1- ", text)
        text = CURLY_VALUE.sub(lambda found: CURLY_PAIR.sub(r'"\1"', found[0]), text)
    return source if text == source.text else Source(source.name, text)


def _without_tabs(source: Source) -> Source:
    """YAML forbids indenting with tabs, but people do. Only a mixture of tabs and spaces is unclear."""
    firsts = {
        line[0]: number
        for number, line in reversed(list(enumerate(source.lines, 1)))
        if line.strip()[:1] not in ("", "#") and line[0] in " \t"
    }
    if len(firsts) > 1 and not re.search("(?m)^- ", source.text):
        fail("files.tabs_and_spaces", Place.of_line(source, max(firsts.values())))
    # Two columns put `<tab><tab>name` under the first name of `<tab>- name`.
    text = INDENT.sub(lambda found: found[0].expandtabs(2), source.text)
    return Source(source.name, text.replace("\t", " "))
