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
