"""What a designer does in the tests of keeping, in either form."""

RULES = 'fact near: yes/no\n\nrules mood:\n    IF near THEN "Charge"\n    OTHERWISE "Wander"\n'


def type_at(designer, end, text):
    designer.page.locator("#text .cm-content").focus()
    designer.page.keyboard.press("Control+End" if end == "end" else "Control+Home")
    for at, line in enumerate(text.split("\n")):
        if at:
            designer.page.keyboard.press("Enter")
        designer.page.keyboard.insert_text(line)


def open_file(designer, path):
    designer.page.locator(f'#files .file[title="{path}"]').click()
    designer.page.locator(f'#files [aria-current][title="{path}"]').wait_for()


def shows(designer, words):
    designer.sees("#text .cm-content", words)


def saved(designer):
    designer.sees("#kept", "Saved in")


def downloaded(designer, key):
    with designer.page.expect_download() as downloading:
        designer.click(key)
    return downloading.value.path()


# Beside `bot.rules` and `pack.yaml`. The page and the server must agree on these.
BAD_NAMES = (
    *("../a.rules", "a/../../a.rules", "/a.rules", "a//b.rules", "", "a/", "./a.rules"),
    *("C:a.rules", "C:/a.rules", "a.rules:b.txt", "..\\a.rules", "a\\b.rules"),
    *("con.rules", "img/NUL.png", "aux/a.rules", "COM1.rules", "lpt².rules", "nul .rules", "CONIN$.rules"),
    *(
        "a?.rules",
        "a./b.rules",
        "a /b.rules",
        "a\0.rules",
        "a\n.rules",
        "a\ud800.rules",
        f"{'a' * 150}.rules",
    ),
    *(".git/hooks/a.txt", ".GIT/config", "GIT~1/a.txt", "\u200c.git/a.txt", ".vscode/tasks.json"),
    *(".github/workflows/a.yml", ".paperfoe/history/steps/1.json", "node_modules/a.json", "~$a.xlsx"),
    *("paperfoe.py", "git.exe", "a.rules.bat", "a.lnk", "desktop.ini", "HEAD", "config", "index.html"),
    *("BOT.rules", "Bot.Rules/a.rules", "bot.rules/a.rules", "inner/pack.yaml"),
)
GOOD_NAMES = (
    "Überfall 2.rules",
    "img/a.b.PNG",
    "LICENSE",
    "uses/dice/pack.yaml",
    "console.rules",
    "部隊.csv",
)
