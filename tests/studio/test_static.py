from studio.designer import LAPTOP, manifest
from studio.static_form import ask


def test_a_lane_answers_in_the_browser(blank_page, static_link):
    page = blank_page(**LAPTOP, service_workers="block")
    page.goto(static_link)
    assert ask(page, "bot.about", {"pack.yaml": manifest("raider")})["name"] == "raider"
