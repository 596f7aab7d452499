"""The PDF and the HTML page, read back."""

import io
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from pypdf import PdfReader

from paperfoe.loading.packs import load_program
from paperfoe.meaning.program import Supplied
from paperfoe.printing.composing import compose
from paperfoe.printing.pages import as_html, as_pdf
from support import program_of
from support.command_line import paperfoe

pytestmark = pytest.mark.usefixtures("parsing_once")

PACKS = sorted(path.parent.name for path in (Path(__file__).parents[2] / "rules").glob("*/pack.yaml"))
POINTS_PER_MM = 72 / 25.4
DECK = 'deck d of C:\n    text: text = ""\n'


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(data.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def sheet_of(rules):
    return compose(program_of(rules), Supplied())


def pages_of(sheet, paper="a4"):
    return PdfReader(io.BytesIO(as_pdf(sheet, paper))).pages


def squeezed(text):
    return "".join(text.replace("\xad", "").split())


@pytest.mark.parametrize("pack", PACKS)
@pytest.mark.parametrize("short", [False, True])
def test_every_number_on_a_built_in_sheet_leads_to_an_entry(pack, short):
    tags = Page(as_html(compose(load_program(pack), Supplied(), short=short), "a4")).tags
    wanted = {attributes["href"][1:] for tag, attributes in tags if tag == "a"}
    assert set() < wanted <= {attributes["id"] for _, attributes in tags if "id" in attributes}


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_cards_come_nine_to_a_page_at_their_true_size(paper, size):
    pages = pages_of(sheet_of(f'{DECK}card "Dash" in d, 10 copies'), paper)
    assert (
        tuple(round(side / POINTS_PER_MM) for side in (pages[0].mediabox.width, pages[0].mediabox.height))
        == size
    )
    assert [page.extract_text().count("Dash") for page in pages[-2:]] == [9, 1]
    spots = []
    pages[-2].extract_text(visitor_text=lambda text, at, *_: "Dash" in text and spots.append(at[4:]))
    across, down = (sorted({round(spot[axis] / POINTS_PER_MM, 1) for spot in spots}) for axis in (0, 1))
    assert [across[2] - across[0], down[2] - down[0]] == pytest.approx([2 * 63, 2 * 88], abs=0.2)


def test_markup_stays_text_and_accents_survive():
    name = "<b>#panic() *Élan* $x$ Żółć Ω"
    sheet = sheet_of(f'{DECK}card "{name}" in d\nsteps turn:\n    say "<script>a</script> \x1b[2J"')
    assert squeezed(name) in squeezed(pages_of(sheet)[-1].extract_text())
    page = Page(as_html(sheet, "a4"))
    assert name in page.text
    assert "\x1b" not in page.text
    assert "script" not in [tag for tag, _ in page.tags]


def test_text_too_long_for_a_card_moves_to_the_sheet():
    long = " ".join(f"w{number}" for number in range(900))
    pages = pages_of(sheet_of(f'{DECK}card "Saga" in d:\n    text = "{long}"'))
    assert "w899" in "".join(page.extract_text() for page in pages[:-1])
    assert "Cardsinfull" in squeezed(pages[-1].extract_text())


def test_the_command_writes_what_the_name_asks_for(tmp_path):
    for name, start in (("sheet.pdf", b"%PDF"), ("sheet.HTML", b"<!doctype html>")):
        assert paperfoe(f"print dba-general --short -o '{tmp_path / name}'").code == 0
        assert (tmp_path / name).read_bytes().lstrip().startswith(start)
    assert paperfoe(f"print dba-general -o '{tmp_path}/sheet.doc'").code == 2


def text_on(pack, flags, folder):
    assert paperfoe(f"print {pack} {flags} -o '{folder}/sheet.html'").code == 0
    return Page((folder / "sheet.html").read_bytes()).text


def test_a_long_sheet_says_how_to_get_a_short_one(tmp_path):
    flags = "--short --set style=Logic_card"
    count = re.search(
        rf"For a sheet of (\d+) entries instead of \d+, add {flags} ",
        text_on("robot-ships", "--full", tmp_path),
    )[1]
    assert "For a sheet of" not in text_on("robot-ships", flags, tmp_path)
    assert (tmp_path / "sheet.html").read_text("utf-8").count('id="entry-') == int(count)


def test_nobody_is_asked_what_the_record_sheet_gives(tmp_path):
    text = text_on("robot-ships", "--short --set style=Logic_card", tmp_path)
    assert "ship’s class is advanced" in text


def test_a_small_table_stays_on_one_page():
    rows = "".join(f"    | {number} | {number}77 |\n" for number in range(1, 13))
    tables = "".join(f"table t{number}:\n    | d12 | r |\n{rows}" for number in range(8))
    for page in pages_of(sheet_of(tables)):
        assert page.extract_text().count("8.3%") % 12 == 0
