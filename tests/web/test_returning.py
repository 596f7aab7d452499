"""A return to a site: the last screen at once, and Python from its kept bytecode."""

import time

import pytest

from support.command_line import paperfoe, write
from web.browsing import PATIENCE, PHONE, STARTING, hosted

RULES = """steps turn:
    IF ask "Ready?" THEN say "<b>Hold</b> & wait."
    IF ask "Is <img src=x> near?" THEN say "Charge."
    IF ask "Still there?" THEN say "Again."
"""
FOREIGN_SAVE = "async () => (await import('./store.js')).store({ save: '{}' })"
LAST_SCREEN = "async () => (await import('./last-screen.js')).lastScreen()"
BYTECODE = "async (name) => (await (await caches.match(`${name}-bytecode.zip`))?.blob())?.size ?? 0"
SPOIL = """async () => {
    const [name] = await caches.keys();
    await (await caches.open(name)).put("library-bytecode.zip", new Response("spoilt"));
}"""


@pytest.fixture
def publish(tmp_path, monkeypatch):
    def publishing(runtime):
        assert paperfoe(f"site {write('bot.rules', RULES)} -o bot --runtime '{runtime}'").code == 0
        return f"{root}bot/"

    monkeypatch.chdir(tmp_path)
    with hosted(tmp_path) as root:
        yield publishing


def test_the_last_screen_is_shown_before_python_starts_and_a_tap_on_it_counts_once(visit, publish, runtime):
    player = visit(publish(runtime), **PHONE, service_workers="block")
    player.tap("Yes")
    page, held = player.page, []
    page.context.route("**/engine.zip", lambda route: held.append(route))
    page.reload()
    player.sees("#waking:visible", "Starting the bot")
    assert (player.question, player.orders) == ("Is <img src=x> near?", ["<b>Hold</b> & wait."])

    yes = page.get_by_role("button", name="Yes", exact=True)
    yes.click()
    player.sees("#kept", "It will take your tap")
    yes.click(force=True)
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    page.locator("#prompt", has_text="Still there?").wait_for(timeout=STARTING)
    assert player.orders == ["<b>Hold</b> & wait.", "Charge."]
    assert page.locator("#waking").is_hidden()
    assert player.text("#kept") == ""

    assert page.evaluate(LAST_SCREEN)["question"]["text"] == "Still there?"
    page.evaluate(FOREIGN_SAVE)
    assert page.evaluate(LAST_SCREEN) is None


def test_bytecode_is_kept_and_used_and_dropped_if_it_is_spoilt(visit, publish, compiled_runtime):
    player = visit(publish(compiled_runtime)).stored_offline()
    page = player.page
    deadline = time.monotonic() + PATIENCE / 1000
    while not page.evaluate(BYTECODE, "engine"):
        assert time.monotonic() < deadline, "No bytecode was kept."
        page.wait_for_timeout(200)
    player.arrive().tap("Yes")
    assert page.evaluate(BYTECODE, "engine") > 100_000
    page.evaluate(SPOIL)
    assert player.arrive().question == "Is <img src=x> near?"
    assert page.evaluate(BYTECODE, "library") != len("spoilt")
