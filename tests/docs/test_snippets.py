"""The runner of the manual's snippets can fail."""

import pytest

from support.snippets import Reader

TRUE_PAGE = """
```csv name=data/odds.csv
d6,order: text
1-6,Hold
```
```rules name=a.rules
table order from "data/odds.csv"
```
```rules continues problem=unknown-name
define next = roll ordr
```
```rules continues
define next = roll order
```
```console
$ paperfoe run a.rules order
Hold
$ cd data
```
```rules name=b.rules
fact gap: number, each turn
steps turn:
    say "Move {gap + 1}."
```
```console
$ paperfoe play b.rules --save b.json
...
> 4
 1. Move 5.
...
>
...
> 7
 1. Move 8.
...
```
```console
$ cat odds.csv
...
1-6,...
```
```python
speed = 6
```
```python
>>> speed
6
```
"""


def test_a_true_page_passes(tmp_path):
    assert Reader(tmp_path).failures(TRUE_PAGE) == []


@pytest.mark.parametrize(
    ("fence", "text"),
    [
        ("rules", "define a = b"),
        ("rules", 'example "Sums":\n    expect 1 = 2'),
        ("rules problem=syntax", "define a = 1"),
        ("rules problem=syntax", "define a = b"),
        ("rules nmae=a.rules", "define a = 1"),
        ("console", "$ mkdir one\ntwo"),
        ("console", "$ paperfoe --version"),
        ("console", "mkdir one"),
        ("console", "$ paperfoe play dba-general --save a.json\n...\n> quit\n 1. He attacks.\n..."),
        ("console", "$ grep a b"),
        ("python", ">>> 1 + 1\n3"),
        ("yaml", "a: 1"),
    ],
)
def test_a_false_snippet_fails(tmp_path, fence, text):
    assert len(Reader(tmp_path).failures(f"```{fence}\n{text}\n```\n")) == 1
