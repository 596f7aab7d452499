"""A site reads a pack's bytes as the terminal does."""

from support.command_line import paperfoe, write
from web.browsing import hosted


def test_a_pack_saved_in_windows_1251_plays(visit, runtime, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("Weather.csv", "d6,sky: text\r\n1-6,Сильный дождь и туман\r\n".encode("cp1251"))
    rules = 'table sky from "weather.csv"\nsteps turn:\n    say "Погода на сегодня: {roll sky}"\n'
    write("bot.rules", rules.encode("cp1251"))
    assert paperfoe(f"site bot.rules -o bot --runtime '{runtime}'").code == 0
    with hosted(tmp_path) as root:
        assert visit(f"{root}bot/").orders == ["Погода на сегодня: Сильный дождь и туман"]
