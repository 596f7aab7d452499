"""The built-in bots that come in German. After changing one, run `paperfoe translate rules/NAME de`."""

from xml.etree import ElementTree

import pytest

from paperfoe.files.finding import open_pack
from paperfoe.files.pack import Pack
from paperfoe.language import speaking
from paperfoe.loading.packs import load_program
from paperfoe.meaning.aid import aids_of
from paperfoe.meaning.languages import language_of
from paperfoe.sharing.links import LONGEST, link_text, read_link
from paperfoe.sharing.zipping import files_to_share
from paperfoe.translating.faults import check_translations
from paperfoe.translating.renewing import renewed


@pytest.mark.parametrize("name", ["border-automa", "objective-blips"])
def test_the_german_is_complete_sound_up_to_date_and_credited(name):
    program = load_program(name)
    (pack,) = program.packs
    problems, (progress,) = check_translations(program, [pack])
    assert (problems, progress.words.left) == ([], 0)
    assert progress.words.entries > 200
    source = pack.source("words/de.po")
    assert renewed(program, pack, "de") == source.text
    assert "Model-translated" in source.lines[0]

    link = link_text([files_to_share(pack)])
    assert len(link) <= LONGEST
    sent = load_program(Pack.from_contents(name, read_link(link)[0]))
    assert renewed(sent, sent.packs[0], "de") == source.text


def test_the_names_drawn_on_a_map_are_translated_and_stay_text():
    pack = open_pack("border-automa")
    words = pack.source("words/de.po").text.replace('"1 Fels"', '"1 <Fels> & Höhle"')
    program = load_program(pack.with_text("words/de.po", words))
    with speaking(language_of(program, "de")):
        (aid,) = aids_of(program)
    (drawn,) = (data for picture, (data, _) in aid.files.items() if picture.path == "img/map.svg")
    texts = {each.text for each in ElementTree.fromstring(drawn).iter()}
    assert {"1 <Fels> & Höhle", "9 Hafen", "Wert", "3"} <= texts
    assert "worth" not in texts


def test_a_link_leaves_out_empty_entries_and_translate_brings_them_back():
    program = load_program("tank-crew")
    (pack,) = program.packs
    begun = renewed(program, pack, "fr").replace(
        'msgid "Tank crew"\nmsgstr ""', '# Mine.\nmsgid "Tank crew"\nmsgstr ""\n"Équipage"'
    )
    (files,) = read_link(link_text([{**files_to_share(pack), "words/fr.po": begun.encode()}]))
    assert files["words/fr.po"].decode().count("\nmsgid ") == 2, "the header, and the one that is done"
    sent = load_program(Pack.from_contents("tank-crew", files))
    again = renewed(sent, sent.packs[0], "fr")
    assert "Équipage" in again and again.count("\nmsgid ") == begun.count("\nmsgid ")
