import io

import pypdf
import pytest

from paperfoe.sharing.links import link_text
from paperfoe.sharing.zipping import zip_of
from studio.designer import LAPTOP, Designer, contents_of
from studio.published import TROLL
from support.command_line import paperfoe
from web.browsing import STARTING, Player

SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>"


def open_way(designer, title):
    designer.page.locator(".way > summary", has_text=title).click()


def downloaded(designer, key):
    with designer.page.expect_download(timeout=STARTING) as download:
        designer.click(key)
    return download.value.path().read_bytes()


def test_a_bot_is_described_mended_and_published(at_work, tmp_path, axe):
    from_notepad = TROLL["bot.rules"].replace("\n", "\r\n")
    designer = at_work(TROLL | {"bot.rules": from_notepad, "more.rules": "\nwounds\n"}, "troll")
    page, folder = designer.page, tmp_path / "troll"
    designer.tab("Publish")
    designer.sees(".readiness", "Not ready yet")
    page.locator(".readiness").get_by_role("button", name="more.rules, line 2").click()
    designer.sees("#text", "wounds")
    (folder / "more.rules").unlink()
    page.get_by_label("Title").fill(SCRIPT)
    page.get_by_label("Version").fill("one")
    page.keyboard.press("Tab")
    designer.sees(".version", "A version is numbers")
    designer.sees(".readiness", "Ready for players")

    open_way(designer, "The bot's zip")
    zipped = downloaded(designer, "Download the zip")
    designer.sees("#publish", "troll-1.0.0.zip")
    paperfoe(f"pack {folder.as_posix()} -o {tmp_path.as_posix()}/packed.zip")
    assert zipped == (tmp_path / "packed.zip").read_bytes()
    assert (folder / "pack.yaml").read_text() == TROLL["pack.yaml"].replace("The troll", f'"{SCRIPT}"')

    open_way(designer, "The aid and cards")
    pages = page.frame_locator("#publish iframe")
    assert pages.locator("h1").inner_text() == "The troll"
    (folder / "aid.md").write_text(f"# Edited\n\n{SCRIPT}\n")
    pages.get_by_text(SCRIPT).wait_for()
    page.get_by_role("combobox", name="Rules", exact=True).select_option("All the rules")
    pages.locator("h1", has_text=SCRIPT).wait_for()
    pages.locator("a").first.click()
    assert pages.locator(":target").count() == 1
    assert "allow-scripts" not in page.locator("#publish iframe").get_attribute("sandbox")

    designer.click("Raise it to 1.1.0")
    page.locator(".reminder").wait_for(state="detached")
    assert page.get_by_label("Version").input_value() == "1.1.0"

    open_way(designer, "A link")
    designer.click("Make the links")
    designer.sees("#publish .caution", "no use to a friend")
    page.get_by_label("Address of a public studio").fill("studio.example/bots/#bot=other")
    link = page.get_by_label("The link to play").input_value()
    assert link.startswith("https://studio.example/bots/#play=1.")
    assert designer.faults_by_axe(axe) == []
    page.reload()
    designer.tab("Publish")
    open_way(designer, "A link")
    assert page.get_by_label("Address of a public studio").input_value() == "https://studio.example/bots/"


def test_a_link_plays_on_a_phone_and_is_shelved_only_when_asked(blank_page, local_link, tmp_path):
    link = link_text([contents_of(TROLL)])
    player = Player(blank_page()).arrive(f"{local_link}#play={link}")
    player.page.get_by_text("Hard").click()
    player.tap("Start", "Yes")
    assert player.arrive().orders == ["Rage"]
    page, designer = player.page, Designer(player.page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    player.tap("More")
    designer.click("Open in the studio")
    designer.sees("dialog", "Add this bot to yours?")
    assert not list(tmp_path.glob("*/pack.yaml"))
    designer.click("Add it")
    page.wait_for_url("**/#bot=troll")

    page.goto(f"{local_link}#play={link[:-50]}")
    designer.sees("#linked", "This link has been cut short")
    other = {
        "name": "sent.zip",
        "mimeType": "application/zip",
        "buffer": zip_of(contents_of(TROLL | {"aid.md": "# Another\r\n"})),
    }
    for answer, folder in (("Open the one I have", "troll"), ("Keep both", "troll-2")):
        page.goto(f"{local_link}#")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open a zip").click()
        chooser.value.set_files(other)
        designer.sees("dialog", "You already have")
        designer.click(answer)
        page.wait_for_url(f"**/#bot={folder}")
    aids = {path.parent.name: path.read_bytes() for path in tmp_path.glob("*/aid.md")}
    assert aids == {"troll": TROLL["aid.md"].encode(), "troll-2": b"# Another\r\n"}


def test_the_static_form_prints_cards_at_their_size(blank_page, static_link):
    designer = Designer(page := blank_page(**LAPTOP, service_workers="block"))
    page.goto(f"{static_link}#open={link_text([contents_of(TROLL)])}")
    designer.sees("dialog", "Add this bot to yours?")
    designer.click("Add it")
    designer.tab("Publish")
    open_way(designer, "The aid and cards")
    page.frame_locator("#publish iframe").locator("article").wait_for(timeout=STARTING)
    page.evaluate(
        "() => { frames[0].print = () => { window.printed = frames[0].document.documentElement.outerHTML } }"
    )
    designer.click("Print, or save as PDF…")
    html = page.wait_for_function("() => window.printed").json_value()
    page.close()
    printer = blank_page(**LAPTOP)
    printer.set_content(f"<!doctype html>{html}")
    printer.emulate_media(media="print")
    card = printer.locator("article").bounding_box()
    assert (card["width"], card["height"]) == pytest.approx((63 * 96 / 25.4, 88 * 96 / 25.4), abs=0.1)
    assert len(pypdf.PdfReader(io.BytesIO(printer.pdf(prefer_css_page_size=True))).pages) == 2
