"""Fuzzes the readers of files. Any input must give a result or a problem that can be shown.

    pip install atheris
    python tests/fuzz/fuzz_readers.py data -max_total_time=600 -timeout=5 -rss_limit_mb=512

The targets are `data` (text, YAML, JSON and manifests), `sheets`, `zips`, `values` (facts files, cards,
pieces, settings and answers) and `tables` (all that `import` reads but xlsx). Each finding is kept as a test.
"""

import io
import json
import sys
import tempfile
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import atheris

with atheris.instrument_imports(
    include=["paperfoe.files", "paperfoe.meaning.reading", "paperfoe.sharing.importing", "zipfile"]
):
    from paperfoe.files.data import read_data
    from paperfoe.files.dates import date_trouble
    from paperfoe.files.manifest import read_manifest
    from paperfoe.files.pack import Pack
    from paperfoe.files.sheets import read_rows
    from paperfoe.files.stores import is_inside
    from paperfoe.files.text import decode
    from paperfoe.meaning.reading import bulk  # noqa: F401  (imported here to be instrumented)
    from paperfoe.meaning.reading.plain import facts_file
    from paperfoe.meaning.reading.reader import Reader
    from paperfoe.sharing.importing import import_tables
from paperfoe.problems import Error

RULES = Path(__file__).parent.parent / "reading" / "every_type.rules"
MANIFEST = b'format: 1\nname: a\nversion: 1.0\nauthors: [A, B]\nextends: {b: ">=1.0, <2"}\n'
FACTS = b"""pips: 3\nnote: "x"\nmood: very bold\nat: [1, 2.5]\norder: {turn: 1}\nheld: Leech\ntarget: A
Blip:\n- {name: A, spotted: yes, friends: [A]}
gap: {A: {Farm: 2}}\nby_point: {"[1, 2]": 3}\npath: (1,2), (3,4)"""
CARDS = b'name;copies;text;cost;moods\nA;2;"x; y";1,5;Calm, Very bold\n'


def data(given: bytes) -> None:
    source = decode(given, "a.json" if len(given) % 7 == 0 else "pack.yaml")
    read_data(source)
    if host := read_manifest(source).extends:
        host.accepts("1.0")


def sheets(given: bytes) -> None:
    rows = read_rows(decode(given, "a.csv"))
    assert len({len(row.cells) for row in rows}) == 1
    for cell in (cell for row in rows for cell in row.cells):
        date_trouble(cell, under_dice=True)


def zips(given: bytes) -> None:
    path = Path(SCRATCH.name, "a.zip")
    path.write_bytes(given)
    pack = Pack.open(path)
    assert all(map(is_inside, pack.paths()))
    pack.contents()


@cache
def checked(extra: str = "", name: str = "", content: bytes = b""):
    from paperfoe.checker.packs import check_packs

    return check_packs(
        (Pack.from_contents("a", {"a.rules": RULES.read_bytes() + extra.encode(), name: content}),)
    )


def values(given: bytes) -> None:
    """The first byte chooses the way in. Whatever is read must read back the same once written out."""
    way, source = given[:1], decode(given[1:], "a.yaml")
    if way in (b"c", b"p", b"y"):
        name = "a.yaml" if way == b"y" else "a.csv"
        line = f'\n{"pieces of Blip" if way == b"p" else "cards in tactics"} from "{name}"\n'
        raise Error(checked.__wrapped__(line, name, given[1:]).problems)
    program = checked()
    reader = Reader(program, program.supplied.pieces)
    if way == b"s":
        reader.setting(source.text)
    elif way == b"f":
        reader.facts(read_data(source))
    elif way:
        reader.words(source.text, program.facts[way[0] % len(program.facts)].type)
    written = facts_file(program, [*program.supplied.pieces, *reader.supplied.pieces], reader.supplied.values)
    again = Reader(program, program.supplied.pieces)
    try:
        again.facts(read_data(decode(json.dumps(written).encode(), "a.json")))
    except Error as error:
        raise AssertionError(str(error)) from None
    assert written == facts_file(
        program, [*program.supplied.pieces, *again.supplied.pieces], again.supplied.values
    )


def tables(given: bytes) -> None:
    """The first byte chooses the format. Whatever is imported must load, whatever its source's mistakes."""
    from paperfoe.checker.packs import check_packs

    path = Path(SCRATCH.name, {b"m": "a.md", b"j": "a.yaml"}.get(given[:1], "a.csv"))
    path.write_bytes(given[1:])
    try:
        text = import_tables(path).text
    except Error as error:
        assert not any(found.code == "syntax" and ".rules" in str(found.place) for found in error.problems)
        raise
    problems = check_packs((Pack.from_contents("a", {"a.rules": text.encode()}),)).problems
    assert all(found.code == "limit" for found in problems), f"{text}\n{Error(problems)}"


def a_zip(method: int) -> bytes:
    whole = io.BytesIO()
    with zipfile.ZipFile(whole, "w", method) as archive:
        archive.writestr("é/pack.yaml", MANIFEST)
        archive.writestr("é/a.rules", 'table t from "t.csv"')
        with archive.open("é/t.csv", "w", force_zip64=True) as file:
            file.write(CARDS)
    return whole.getvalue()


SCRATCH = tempfile.TemporaryDirectory()
SEEDS: dict[Callable[[bytes], None], list[bytes]] = {
    data: [MANIFEST, FACTS, b'{"a": [1, "\\ud83d", null]}', "a: &x {b: |\n\tc\n<<: *x".encode("utf-16")],
    sheets: [CARDS, b'sep=,\nTitle\n\nd6,||,x\n3-Jan,,"a\nb"\n="1-3",,45294', b"a\tb\n1/3/2024\t2,5"],
    zips: [a_zip(zipfile.ZIP_STORED), a_zip(zipfile.ZIP_DEFLATED)],
    tables: [
        b"m# A\n| d100 | B | d100 | B |\n|-|-|-|-|\n| 01-50 | *a*[^1] | 51-00 | [b](c) |\n\n[^1]: d",
        b"m<table><tr><td>2d6<td>B<tr><td>6 or less<td>{a}<tr><td>7+<td>b<sup>1</sup></table>",
        *(b"cd2,d2,A\n1,1,a\n,2,b\n2,1,c", b"cMin,Max,A\n1,2,a\n3,4,b", b"cd4,1-2,3/4\nA,a,b"),
        *(b"cWeight;A\n2;a\n1;b", b"cA,B,||,C\nx,-1 to 2,,1.5\ny,3+,,2", b"cT\nRoll,A\n1,a\n\nd6,B\n1-6,b"),
        b"j{name: A, formula: 1d4+1, results: [{range: [2, 5], text: '@UUID[a]{b} [[/r 1d4]]'}]}",
        b"j{name: A, dice: 1d100, rows: [{roll: {min: 1, max: 100}, text: a, text2: b}]}",
    ],
    values: [
        *(b"f" + FACTS, b"c" + CARDS, b"y- {name: A, text: b, copies: 2}", b"pname,friends\nA,A"),
        *(
            b"sgap(A, Farm)=2",
            b'sBlip["A"].spotted=y',
            b"sorder=Order(turn: 1)",
            b"\x05(1, 2)",
            b'\x09A, "B"',
        ),
    ],
}


def main() -> None:
    target = next(target for target in SEEDS if target.__name__ == sys.argv[1])
    corpus = Path(SCRATCH.name, "corpus")
    corpus.mkdir()
    for number, seed in enumerate(SEEDS[target]):
        (corpus / str(number)).write_bytes(seed)

    def one(given: bytes) -> None:
        try:
            target(given)
        except Error as error:
            str(error).encode()

    atheris.Setup([sys.argv[0], str(corpus), *sys.argv[2:]], one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
