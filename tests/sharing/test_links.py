import random
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

from paperfoe.files.limits import changed_limits
from paperfoe.problems import Error
from paperfoe.sharing.links import link_text, read_link

STORED = (Path(__file__).parents[1] / "fixtures" / "link-format-1.txt").read_text().strip()
FILES = {"pack.yaml": b"format: 1\nname: bot\nversion: 1\n", "règles/bot.rules": b'steps turn: say "Go."\n'}


def refusal_of(text):
    with pytest.raises(Error) as raised:
        read_link(text)
    return raised.value.problems[0].kind


def test_a_link_of_format_1_opens_whole():
    addon, host = read_link(STORED)
    assert sorted(addon) == ["night.rules", "notes.bin", "pack.yaml"]
    assert addon["notes.bin"] == bytes(range(256))
    assert "title: Sentinelle éveillée" in host["pack.yaml"].decode()
    assert host["bot.rules"].endswith(b'OTHERWISE say "Walk the wall."\n')


def test_any_files_come_back_and_the_link_ends_in_a_letter():
    chance = random.Random(1)
    for size in range(30):
        files = FILES | {"picture.png": chance.randbytes(size)}
        assert read_link(text := link_text([files])) == [files]
        assert text[-1].isalpha()


@pytest.mark.parametrize("after", [".", ").", ">", "!", "\r\n"])
def test_a_mail_may_break_its_lines_and_add_punctuation(after):
    text = link_text([FILES])
    assert read_link(f"{text[:70]}\r\n {text[70:]}{after}") == [FILES]


def test_a_link_that_is_cut_anywhere_says_so():
    text = link_text([FILES])
    assert {refusal_of(text[:end]) for end in range(len(text) - 4)} == {"links.cut_short"}


def test_a_changed_letter_never_gives_another_bot():
    text = link_text([FILES])
    for at in range(2, len(text) - 8):
        try:
            assert read_link(text[:at] + ("B" if text[at] == "A" else "A") + text[at + 1 :]) == [FILES]
        except Error as error:
            assert error.problems[0].kind in ("links.damaged", "links.cut_short")


def test_what_is_no_link_of_ours_is_refused():
    assert refusal_of("hello") == refusal_of(f"{STORED}.AAAA") == "links.damaged"
    assert refusal_of("2.AAAA") == "links.newer_format"
    assert refusal_of(link_text([FILES | {"../outside.rules": b""}])) == "files.zip_outside"


def test_a_link_is_unpacked_only_as_far_as_the_limit():
    endless = zlib.compress(bytes(2_000_000))[:-10]
    with changed_limits(pack_size=100_000):
        assert refusal_of(f"1.{urlsafe_b64encode(endless).decode()}") == "links.too_large"
