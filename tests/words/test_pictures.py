"""Pictures: their files, their values, and text that has one in it."""

import io
import json
import subprocess
import sys

import pytest
from PIL import Image

from paperfoe.checker.packs import check_packs
from paperfoe.files.limits import changed_limits
from paperfoe.files.pack import Pack
from paperfoe.game.bot import Bot
from paperfoe.meaning.pictures import art_field, picture_file
from paperfoe.meaning.values import Picture
from paperfoe.meaning.worded import parts_of
from paperfoe.problems import Error
from support import problems_of, program_of


def drawn(kind, size=(64, 48), **options):
    file = io.BytesIO()
    Image.effect_mandelbrot(size, (-2, -1, 1, 1), 50).convert("RGB").save(file, kind, **options)
    return file.getvalue()


def svg(inside="", before=""):
    return f'{before}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>'.encode()


PNG, JPEG, WEBP = map(drawn, ("PNG", "JPEG", "WEBP"))
FILES = {"img/red_fox.png": PNG, "img/owl.svg": svg()}
FOX = Picture("bot", "img/red_fox.png", "")
ICONS = 'define fox = picture("img/red_fox.png", "a fox")\ndefine owl = picture("img/owl.svg")\n'
WITH_ENTITIES = '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY st0 "fill:red">]>'
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))


def bot(text, files=FILES):
    return Bot(program_of(text, files=files))


def said(game):
    """Each order of a new turn, in its parts."""
    game.turn()
    return [parts_of(order) for order in game._match.last_turn().orders]


@pytest.mark.parametrize(
    ("name", "data", "media_type"),
    [
        ("a.png", PNG, "image/png"),
        ("a.JPG", JPEG, "image/jpeg"),
        ("a.jpeg", drawn("JPEG", progressive=True) + b"a camera's own notes", "image/jpeg"),
        ("a.jpg", drawn("MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))]), "image/jpeg"),
        ("a.webp", WEBP, "image/webp"),
        ("misnamed.png", WEBP, "image/webp"),
        ("a.svg", svg(), "image/svg+xml"),
        ("a.svg", svg('<path style="&st0;"/>', WITH_ENTITIES), "image/svg+xml"),
        ("a.svg", svg("<title>Füchsin</title>").decode().encode("utf-16"), "image/svg+xml"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sound_file_is_handed_on_with_its_true_kind(name, data, media_type):
    program = program_of(f'define art = picture("{name}")', files={name: data})
    (picture,) = program.pictures.values()
    assert picture_file(program, picture) == (data, media_type)


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("a.png", PNG[:-40], "damaged"),
        ("a.png", PNG[:100] + b"?" + PNG[101:], "damaged"),
        ("a.jpg", JPEG[:-40], "damaged"),
        ("a.webp", WEBP[:-40], "damaged"),
        ("a.svg", svg()[:-3], "damaged_svg"),
        ("a.svg", PNG, "damaged_svg"),
        ("a.svg", svg("&e10;", f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]>'), "damaged_svg"),
        ("a.svg", b"<svg/>", "no_namespace"),
        ("a.svg", b"<html><body/></html>", "not_a_picture"),
        ("a.png", b"", "not_a_picture"),
        ("a.png", drawn("GIF"), "not_a_picture"),
        ("a.gif", drawn("GIF"), "other_kind"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_reported_where_it_is_named(name, data, kind):
    (found,) = problems_of(f'\ndefine art = picture("{name}")', files={name: data})
    assert (found.kind, found.place.line, found.place.words) == (f"pictures.{kind}", 2, f'"{name}"')


@pytest.mark.parametrize(("limit", "kind"), [("pixels", "too_many_pixels"), ("file_size", "too_large")])
def test_a_picture_may_reach_a_limit_but_not_pass_it(tmp_path, limit, kind):
    (tmp_path / "a.png").write_bytes(PNG)
    (tmp_path / "bot.rules").write_text('define art = picture("a.png")')
    most = 64 * 48 if limit == "pixels" else len(PNG)
    with changed_limits(**{limit: most}):
        assert check_packs([Pack.open(tmp_path / "bot.rules")]).problems == []
    with changed_limits(**{limit: most - 1}):
        (found,) = check_packs([Pack.open(tmp_path / "bot.rules")]).problems
    assert (found.kind, found.place.line) == (f"pictures.{kind}", 1)


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ('define a = picture("img/red_fx.png")', "files.no_data_file", "`img/red_fox.png`"),
        ('define a = picture("../red_fox.png")', "files.outside", "outside"),
        ('define a(n: text) = picture("img/{n}.png")', "pictures.not_plain", "a row"),
        ("define a = picture()", "pictures.usage", "a fox"),
        ('fact a: picture, ask "Which?"', "pictures.asked_for", "`a`"),
        ('fact a: picture = "img/owl.svg", option', "pictures.asked_for", "`a`"),
        ('event show(a: list of picture):\n    say "{a}"', "pictures.asked_for", "`a`"),
        ("fact a: image", "meaning.unknown_type", "`picture`"),
    ],
)
def test_a_mistake_says_what_to_do(text, kind, words):
    (found,) = problems_of(text, files=FILES)
    assert found.kind == kind
    assert words in f"{found.message} {found.hint}"


def test_a_picture_is_its_file_however_that_is_written_and_worded():
    made = bot(ICONS + r'define again = picture("IMG\Red_Fox.PNG")')
    assert made.decide("again") == {"pack": "bot", "path": "img/red_fox.png", "words": "Red Fox"}
    assert made.decide("[fox = again, fox = owl, again in [owl, fox]]") == [True, False, True]
    assert made.decide('"{fox}, {owl}" = "a fox, owl"') is True


def test_text_keeps_its_pictures_through_sums_lists_records_and_other_text():
    text = 'record Cost:\n    pay: picture\nsteps turn:\n    let a = "Take {fox}"\n'
    text += '    say "[" + "{a}: {[fox, fox]}" + "]"\n    say Cost(fox)\n    say "Take a fox"\n'
    assert said(bot(ICONS + text).new_game()) == [
        ("[", "Take ", FOX, ": ", FOX, " and ", FOX, "]"),
        ("(", "pay", " ", FOX, ")"),
        ("Take a fox",),
    ]


def test_text_without_a_picture_is_a_plain_str():
    (order,) = bot('steps turn:\n    say "a {1 + 1}" + "{[1, 2]}"').new_game().turn()
    assert type(order) is str


def test_a_packs_own_name_hides_the_built_in_one():
    assert bot("define picture(a: text) = a").decide('picture("x.png")') == "x.png"
    assert bot("choice picture: Big\nfact a: picture = Big").decide("a") == "Big"
    assert bot("define picture = 4").decide("picture()") == 4
    cards = "deck d of C:\n    picture: text\ncards in d:\n    | picture |\n    | no.png |\n"
    assert bot(cards).decide("first(C).picture") == "no.png"


CARDS = """
deck woods of Beast:
    cost: number = 0
    picture: picture
    icon: maybe picture
card "Owl" in woods:
    picture = "img/owl.svg"
cards in woods from "data/cards.csv"
piece Den:
    sign: picture
pieces of Den:
    | name | sign                                  |
    | Oak  | picture("img/owl.svg", "a wise bird") |
"""
SHEETS = FILES | {"data/cards.csv": "name,picture,icon\nFox,img\\red_fox.png,\nCub,cub.jpg,cub.jpg\n"}
SHEETS["data/cub.jpg"] = JPEG


def test_in_sheets_and_on_cards_a_path_is_enough():
    program = program_of(CARDS, files=SHEETS)
    shown = Bot(program).decide('["{b.picture}/{b.icon}" for each b in Beast] + ["{Den["Oak"].sign}"]')
    assert shown == ["owl/none", "red fox/none", "cub/cub", "a wise bird"]
    assert art_field(program.decks[0].card_type).name == "picture"


def test_a_missing_picture_is_reported_in_its_sheet():
    (found,) = problems_of(CARDS, files={path: SHEETS[path] for path in SHEETS if path != "data/cub.jpg"})[:1]
    assert (found.place.file, found.place.line, found.place.words) == ("data/cards.csv", 3, "cub.jpg")


@pytest.mark.parametrize("heading", ["picture", "art: picture"])
def test_in_a_tables_column_a_path_is_enough(heading):
    table = f"table art(n: 1 to 2):\n    | n | {heading} |\n    | 1 | img/red_fox.png |\n    | 2 | owl |\n"
    assert bot(ICONS + table).decide('"{art(1)} {art(2)}"') == "red fox owl"


def test_what_is_copied_for_a_site_has_the_pictures_that_are_named_and_no_others():
    program = program_of(CARDS, files=SHEETS | {"box.png": PNG})
    assert set(program.packs[0].contents()) == {"bot.rules", *SHEETS}


def test_a_player_is_never_asked_for_one():
    text = 'steps turn:\n    let b = draw from woods\n    say "{b.picture} {b.icon} {Den(name: "Elm").sign}"'
    game = bot(CARDS + text, SHEETS).new_game(own_cards=True)
    game.turn()
    assert game.answer("Badger") == ["Badger none Elm"]


def test_a_record_is_asked_for_without_its_picture():
    text = "record Gift:\n    size: number\n    art: picture\nfact gift: Gift\nsteps turn:\n    say gift.size"
    game = bot(text).new_game()
    game.turn()
    assert game.question.legal == "size"
    assert game.answer("size: 3") == ["3"]


KEEPING = """
fact badge: picture = owl
fact note: text = ""
fact seen(art: picture): whole number = 0
steps setup:
    set badge to fox
    set note to "Take {fox}"
    set seen(fox) to 2
steps turn:
    say "{note}, {badge} {badge = fox} {seen(fox)}"
"""


def test_facts_with_pictures_are_read_back_and_corrected():
    made = bot(ICONS + KEEPING)
    game = made.new_game()
    facts = json.loads(json.dumps(game.facts))
    assert made.decide("turn", facts) == ["Take a fox, a fox yes 2"]
    game.set("badge", "OWL.svg")
    assert game.turn() == ["Take a fox, owl no 2"]
    with pytest.raises(Error, match=r"The rules show no picture `box\.png`"):
        game.set("badge", "box.png")


def test_a_save_keeps_pictures_also_inside_text():
    made = bot(ICONS + KEEPING)
    (order,) = said(made.resume(made.new_game().save()))
    assert order[:4] == ("Take ", FOX, ", ", FOX)


def test_a_save_follows_a_renamed_file():
    save = bot(ICONS + KEEPING).new_game().save()
    renamed = ICONS.replace('"img/red_fox.png", "a fox"', '"vixen.png"') + KEEPING
    game = bot(renamed, FILES | {"vixen.png": PNG}).resume(save)
    assert (game.misfits, game.turn()) == ([], ["Take a fox, a fox yes 2"])


def test_a_saved_picture_whose_file_has_gone_is_its_words():
    save = bot(ICONS + KEEPING).new_game().save()
    program = program_of('define fox = owl\ndefine owl = picture("img/owl.svg")\n' + KEEPING, files=FILES)
    (order,) = said(Bot(program).resume(save))
    assert (order[1].words, picture_file(program, order[1])) == ("a fox", None)


def test_a_pack_without_pictures_does_not_import_pillow():
    code = "import sys, paperfoe; paperfoe.load('border-automa'); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
