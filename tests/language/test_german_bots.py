"""The built-in bots that come in German. After changing one, run `paperfoe translate rules/NAME de`."""

import pytest

from paperfoe.loading.packs import load_program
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
