"""Add-ons that a site's player loads from a zip."""

import io
import zipfile
from base64 import b64encode

import pytest
from PIL import Image

from paperfoe.files.limits import changed_limits
from paperfoe.files.pack import Pack
from paperfoe.loading.inputs import Inputs
from paperfoe.problems import Error
from paperfoe.web.addons import Addons
from paperfoe.web.in_browser import BrowserSave, SiteSession
from paperfoe.web.session import new_game
from support.command_line import paperfoe, write
from web.browsing import PATROL, hosted

MANIFEST = "format: 1\nname: hounds\nversion: 1.0\ntitle: Hounds\nextends: {patrol: '>=1.0'}\n"
RULES = 'replace steps turn:\n    say "The hounds bay."\n'


def png(size=40):
    Image.effect_noise((size, size), 50).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def zipped(changes=None):
    files = {"pack.yaml": MANIFEST, "hounds.rules": RULES, "aid.md": "Mind the dogs."} | (changes or {})
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def sent(data):
    return b64encode(data).decode()


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"Dear Sam", "`mine.zip` is damaged, or is not a zip."),
        (zipped({"pack.yaml": MANIFEST.replace("patrol", "other")}), "for `other`, not for `patrol`"),
        (zipped({"pack.yaml": MANIFEST.replace(">=1.0", ">=2")}), "needs version `>=2` of `patrol`"),
        (zipped({"pack.yaml": MANIFEST.replace("hounds", "patrol")}), "a part of this bot already"),
        (zipped({"pack.yaml": MANIFEST + "uses: kennels\n"}), "kennels"),
        (zipped({"hounds.rules": RULES + "    say fangs\n"}), "(hounds.rules, line 3)"),
        (zipped({"../dog.txt": ""}), "would lie outside the pack"),
        (zipped({"notes.txt": " " * 60_000}), "holds more than 50,000 bytes"),
        (zipped({"dog.png": png(150)}), "`dog.png` is larger than 9,000 bytes"),
    ],
    ids=range(9),
)
def test_what_will_not_do_is_refused_with_its_cause(data, why):
    with changed_limits(pack_size=50_000, file_size=9_000), pytest.raises(Error) as refusal:
        Addons([Pack.open(PATROL)]).checked("mine.zip", sent(data))
    (found,) = refusal.value.problems
    assert found.message.startswith("The add-on was not loaded, and nothing has changed.")
    assert why in found.message


def test_a_game_under_way_keeps_its_add_ons_and_follows_a_new_version_of_one():
    def keep(data):
        notes = addons.keep({"hounds": sent(data)})
        session.follow_addons()
        return notes

    def last_order(**request):
        return session.receive(request)["lines"][-1]["text"]

    addons = Addons([Pack.open(PATROL)])
    save, inputs = BrowserSave(None, addons), Inputs("demo")
    session = SiteSession(new_game(addons.program_for(None), inputs), save, inputs, addons, None)
    session.receive({"do": "turn"})
    keep(zipped())
    assert last_order(do="turn") == "You hide."
    session.receive({"do": "new"})
    assert last_order(do="turn") == "The hounds bay."
    keep(zipped({"hounds.rules": RULES.replace("bay", "bite")}))
    assert last_order(do="turn") == "The hounds bite."

    played = save.text
    (note,) = keep(zipped({"pack.yaml": MANIFEST.replace(">=1.0", "<1")}))
    assert "`hounds` does not work with this edition" in note.message
    assert save.aside[-1] == played
    assert session.receive({"do": "import", "save": played})["missing_addons"] == ["hounds"]
    assert (
        "hounds, which is not loaded"
        in session.receive({"do": "import", "save": played, "anyway": True})["notes"][0]
    )


def load(player, name, data):
    with player.page.expect_file_chooser() as chooser:
        player.tap("Load an add-on")
    chooser.value.set_files(write(name, data))


def test_an_add_on_is_loaded_played_offline_removed_and_brought_back(visit, runtime, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert paperfoe(f"site '{PATROL}' --limit pixels=2000 -o bot --runtime '{runtime}'").code == 0
    with hosted(tmp_path) as root:
        player = visit(f"{root}bot/", enter=False).stored_offline()
    for name, picture, why in [
        ("cut.png", png()[:500], "is damaged"),
        ("page.svg", "<html><script>alert(1)</script></html>", "is damaged, or is no picture"),
        ("huge.png", png(50), "has more than 2,000 pixels"),
    ]:
        load(player, "hounds.zip", zipped({name: picture}))
        player.sees(".addons .complaint", f"{name} {why}")
    load(player, "hounds.zip", good := zipped({"dog.png": png()}))
    player.sees("dialog", "This game has it")
    player.tap("OK")
    assert player.text("#door h1") == "The night patrol, with Hounds"
    player.tap("Play", "Bot's turn 1")
    assert player.arrive().orders == ["The hounds bay."]
    player.tap("Rules")
    player.sees("#panel .aid", "Mind the dogs.")
    player.sees("#panel .aid p:has(img)", "The patrol has 3 guards.")

    player.tap("More", "Remove", "Remove it")
    player.page.locator("dialog").wait_for(state="hidden")
    player.tap("Resume")
    player.sees("dialog", "That game needs the add-on hounds.")
    player.tap("OK")
    load(player, "hounds.zip", good)
    player.sees("dialog", "Hounds is loaded")
    player.tap("OK", "Resume")
    assert (player.question, player.orders, player.text("#notes")) == (
        "Bot's turn 2",
        ["The hounds bay."],
        "",
    )
