"""The games that a site keeps in a real browser: earlier ones, and those of other addresses and names."""

import json
import shutil
from pathlib import Path

import pytest

from support.command_line import paperfoe, write, write_pack
from web.browsing import PHONE, Player, hosted

FIXTURES = Path(__file__).parent.parent / "fixtures"
GENERAL = Path(__file__).parents[2] / "rules" / "dba-general"
COUNTER = 'fact total: whole number = 0\nsteps turn:\n    add 1 to total\n    say "WORDS {total}."\n'
DONE = (
    "const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));"
)
PUT_DATABASES = f"""async (databases) => {{ {DONE}
    for (const {{ name, version, stores }} of databases) {{
        const opening = indexedDB.open(name, version);
        opening.onupgradeneeded = () => Object.entries(stores).forEach(([store, values]) => {{
            const made = opening.result.createObjectStore(store);
            Object.entries(values).forEach(([key, value]) => made.put(value, key));
        }});
        (await done(opening)).close();
    }}
}}"""
GET_SHELF = f"""async (name) => {{ {DONE}
    const database = await done(indexedDB.open(name));
    const shelf = database.transaction("shelf").objectStore("shelf");
    const [keys, values] = await Promise.all([done(shelf.getAllKeys()), done(shelf.getAll())]);
    database.close();
    return Object.fromEntries(keys.map((key, at) => [key, values[at]]));
}}"""


@pytest.fixture
def publish(runtime, tmp_path, monkeypatch):
    def publishing(pack, path):
        assert paperfoe(f"site '{pack}' -o 'host{path}' --runtime '{runtime}'").code == 0

    monkeypatch.chdir(tmp_path)
    return publishing


@pytest.fixture
def visit(visit):
    """No test here goes offline, and storing a site for that takes seconds."""
    return lambda link: visit(link, **PHONE, service_workers="block")


@pytest.fixture
def root(tmp_path):
    write(tmp_path / "host/index.html", '<p id="prompt">The host</p><p id="trouble"></p>')
    with hosted(tmp_path / "host") as root:
        yield root.rstrip("/")


def earlier_games(player):
    player.tap("Play", "More")
    player.sees("#panel", "Export it to keep a copy")
    return player.page.locator(".earlier-game span").all_text_contents()


def tap_in_row(player, row, name):
    player.page.locator(".earlier-game").nth(row).get_by_role("button", name=name).click()
    player.settle()


@pytest.mark.parametrize(
    ("fixture", "path", "name"),
    [
        ("1.0.0/site-storage.json", "/bots/general/", "dba-general"),
        ("1.0.0/site-storage.json", "/html/2/", "dba-general"),
        ("1.0.0/site-storage.json", "/bots/general/", "old-general"),
        ("site-storage-2.json", "/bots/general/", "dba-general"),
        ("site-storage-2.json", "/html/2/", "old-general"),
    ],
)
def test_stored_games_open_whole_under_any_address_and_name(visit, publish, root, fixture, path, name):
    held = json.loads((FIXTURES / fixture).read_bytes())
    manifest = shutil.copytree(GENERAL, Path(name)) / "pack.yaml"
    write(manifest, manifest.read_bytes().replace(b"name: dba-general", f"name: {name}".encode()))
    publish(f"./{name}", path)
    player = visit(root)
    player.page.evaluate(PUT_DATABASES, held["databases"])
    player.arrive(root + path)
    database = held["databases"][0]
    shelf = database["stores"]["shelf"]
    if has_moved := database["name"] != f"paperfoe {path} {name}":
        player.tap("Go on with it")
        player.page.locator(".notice").wait_for(state="detached")
    assert (player.question, player.orders, player.text("#notes")) == (held["question"], held["orders"], "")

    assert len(earlier_games(player)) == 1
    tap_in_row(player, 0, "Resume")
    player.tap("Log")
    lines = [line for turn in json.loads(shelf["earlier"][0]["save"])["turns"] for line in turn["lines"]]
    logged = [text.removesuffix(" Change") for text in player.page.locator("#panel li").all_text_contents()]
    assert sorted(logged) == sorted(text for kind, text in lines if kind != "heading")
    assert player.text("#notes p") == "The game as it was is kept under More, in Earlier games."
    if has_moved:
        assert player.page.evaluate(GET_SHELF, database["name"]) == shelf


def test_resuming_swaps_two_games_and_only_the_player_deletes_one(visit, publish, root):
    write_pack("bot", COUNTER)
    publish("bot", "/bot/")
    player = visit(f"{root}/bot/")
    player.tap("Bot's turn 2", "Bot's turn 3", "More", "New game", "Start", "Bot's turn 2")
    for now, other in [(3, 2), (2, 3), (3, 2)]:
        earlier_games(player)
        tap_in_row(player, 0, "Resume")
        assert (player.orders, earlier_games(player)) == ([f"WORDS {now}."], [f"Turn {other}"])
    player.tap("More", "New game", "Start", "More", "New game", "Start")
    assert earlier_games(player) == ["Turn 3", "Turn 2"]
    tap_in_row(player, 0, "Delete")
    player.tap("Keep it")
    tap_in_row(player, 1, "Delete")
    player.tap("Delete it")
    player.page.locator("dialog").wait_for(state="hidden")
    assert earlier_games(player) == ["Turn 3"]
    assert player.text("#notices") == ""


def test_strangers_with_one_name_and_one_host_keep_their_own_games(visit, publish, root):
    for author in ("Ash", "Birch"):
        write_pack("bot", COUNTER.replace("WORDS", author))
        publish("bot", f"/{author}/")
    ash = visit(f"{root}/Ash/")
    ash.tap("Bot's turn 2", "Bot's turn 3")
    shelf = ash.page.evaluate(GET_SHELF, "paperfoe /Ash/ bot")
    birch = Player(ash.page.context.new_page()).arrive(f"{root}/Birch/")
    birch.sees("#notices", "from /Ash/. Turn 3")
    assert birch.orders == ["Birch 1."]
    birch.tap("No thanks", "Bot's turn 2")
    assert (birch.arrive().orders, earlier_games(birch), birch.text("#notices")) == (["Birch 2."], [], "")
    birch.page.get_by_text("Games from other addresses").click()
    tap_in_row(birch, 0, "Resume")
    birch.tap("Bot's turn 4")
    assert (birch.orders, earlier_games(birch)) == (["Birch 4."], ["Turn 2"])
    assert ash.page.evaluate(GET_SHELF, "paperfoe /Ash/ bot") == shelf


def test_a_stored_add_on_and_its_game_open_whole(visit, publish, root):
    held = json.loads((FIXTURES / "site-storage-3.json").read_bytes())
    publish(FIXTURES / "with-options", held["path"])
    player = visit(root)
    player.page.evaluate(PUT_DATABASES, held["databases"])
    player.arrive(root + held["path"])
    assert (player.question, player.orders, player.text("#notes")) == (held["question"], held["orders"], "")
    player.tap("Bot's turn 3")
    assert player.orders[0].startswith("The drums beat")
