"""HTML, Markdown and Foundry's links, as the plain words that a reader would have seen."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

from paperfoe.files.allowance import work
from paperfoe.problems.render import harmless

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

APART = "p|br|hr|div|li|ul|ol|dl|dt|dd|h[1-6]|table|thead|tbody|tfoot|tr|td|th|caption|blockquote|section|pre"
APART += "|article|aside|header|footer|figure|figcaption|details|summary|center"
WITHIN = "a|b|i|u|s|em|strong|span|font|sub|sup|small|big|code|mark|del|ins|strike|abbr|cite|q|kbd|tt|wbr|img"
WITHIN += r"|label|button|col|colgroup|var|samp|o:p"
# Any other word in angle brackets, as in "a <monster> appears", is the author's text.
TAG = re.compile(
    rf"""</?(?:(?P<apart>{APART})|{WITHIN})(?:\s++(?:[\w:-]++\s*+=|data-)(?>"[^"]*+"|'[^']*+'|[^<>"'])*+)?\s*+/?>""",
    re.IGNORECASE,
)
UNSEEN = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
STRUCK = re.compile(r"<(s|del|strike)>(?>(?!</?\1>).)*+</\1>", re.DOTALL | re.IGNORECASE)
RAISED = re.compile(r"<sup>([\d, ]{1,9})</sup>", re.IGNORECASE)
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
ALT = re.compile(r'\balt="([^"]*)"')
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,32});")
LINK = re.compile(r"!?\[([^][]*+)\]\((?>[^()\s]|\([^()\s]*+\))*+(?: \"[^\"]*+\")?\)")
LINK_WITH_SPACES = re.compile(r"!?\[([^][]++)\]\((?=[^()]*?(?:\.md\b|://)|#)[^()]*+\)")
BULLET = re.compile(r"^[ \t]*+[-*+] (?=\S)", re.MULTILINE)
WIKI_LINK = re.compile(r"!?\[\[(?:[^][|]*+\|)?([^][]++)\]\]")
MARKUP = re.compile(r"[][*_`~<&\\]")
STEPS_PER_MARK = 300
TIMES = re.compile(r"(?<=[\d)])\*(?=[\d(]|[dD]\d)")
OBSIDIAN_MARKS = re.compile(r"%%[^%]*+%%|==(?=\S)([^=]++)(?<=\S)==")

BRACKETED = r"(?>[^][]|\[(?>[^][]|\[[^][]*+\])*+\])*+"
ENRICHER = re.compile(
    rf"(?:[@&](?P<kind>[A-Za-z]++)\[(?P<target>{BRACKETED})\]|\[\[(?P<roll>{BRACKETED})\]\])"
    r"(?:\{(?P<label>[^{}]*+)\})?"
)
DOCUMENTS = ("uuid", "compendium", "embed", "actor", "item", "rolltable", "journalentry", "scene", "macro")
PLAIN_ROLL = re.compile(r"^/(?:r|roll|gmr|gmroll|br|broll|blindroll|sr|selfroll|pr|publicroll)\b")
OPTION = re.compile(r'(?:(\w+)[=:])?("[^"]*"|[^\s|]+)')
LAYOUT_OPTIONS = ("format", "average", "apply", "extended", "activity", "traits", "options", "basic", "style")
ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
UNNAMED_LINK = "(link)"


def tidy(text: str) -> str:
    """On one line, with single spaces."""
    work().spend(20 + len(text))
    return harmless(" ".join(text.split()))


def without_footnote_marks(text: str) -> str:
    return re.sub(f"[{RAISED_DIGITS}†‡]", "", text).rstrip("* ")


def from_html(text: str) -> str:
    if "<" in text:
        # As plain digits, a footnote's mark would make 41 of 4.
        text = RAISED.sub(lambda mark: mark[1].translate(str.maketrans("0123456789", RAISED_DIGITS)), text)
        text = TAG.sub(_in_place_of_tag, STRUCK.sub("", UNSEEN.sub("", text)))
    return tidy(ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def from_cell(text: str) -> str:
    """A spreadsheet's cell may have links or HTML pasted into it, but its stars are only stars."""
    return from_html(LINK.sub(r"\1", text))


def from_markdown(text: str, references: dict[str, object] | None = None) -> str:
    text = BULLET.sub("• ", text) if "\n" in text else text
    text = OBSIDIAN_MARKS.sub(lambda found: found[1] or "", text)
    if not (marks := len(MARKUP.findall(text))):
        return tidy(text)
    # From each mark, the Markdown library may look through all the rest.
    work().spend(marks * (STEPS_PER_MARK + len(text) // 200) + 3 * len(text))
    text = LINK_WITH_SPACES.sub(r"\1", text).replace("`dice: ", "`")
    text = TIMES.sub("&ast;", WIKI_LINK.sub(r"\1", text)) if "`" not in text else WIKI_LINK.sub(r"\1", text)
    return from_html(markdown_parser().renderInline(text, {"references": references or {}}))


def from_foundry(text: str) -> str:
    return tidy(ENRICHER.sub(_in_place_of_enricher, from_cell(text)))


@cache
def markdown_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt().enable("strikethrough")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # Every address is dropped anyway.
    return parser


def _in_place_of_tag(tag: re.Match[str]) -> str:
    if picture := ALT.search(tag[0]):
        return picture[1]
    return " " if tag["apart"] else ""


def _in_place_of_enricher(found: re.Match[str]) -> str:
    if found["label"]:
        return found["label"]
    if found["roll"] is not None:
        written = found["roll"].partition("#")[0].strip()
        if PLAIN_ROLL.match(written) or not written.startswith(("/", "lookup ")):
            return _without_brackets(PLAIN_ROLL.sub("", written))
        command, _, options = written.partition(" ")
        return _options_as_words(command.lstrip("/"), options)
    if found["kind"].lower() not in DOCUMENTS:
        return _options_as_words(found["kind"].lower(), found["target"])
    name = found["target"].partition("#")[0].rpartition(".")[2]
    return UNNAMED_LINK if re.match(r"(?![A-Z]?[a-z]+\b)[A-Za-z0-9]{16}\b", name) else name


def _options_as_words(command: str, options: str) -> str:
    """`save`, with `con dc=15`, is "DC 15 Constitution"."""
    is_test = command in ("save", "check", "skill", "tool", "concentration")
    words: list[str] = []
    for name, value in OPTION.findall(options):
        if name == "dc" or (is_test and value.isdecimal()):
            words.insert(0, f"DC {value}")
        elif name not in LAYOUT_OPTIONS and value not in LAYOUT_OPTIONS:
            spelt = (
                ability for ability in ABILITIES if value.lower() in (ability.lower(), ability[:3].lower())
            )
            words.append(next(spelt, value) if is_test else value.strip('"@'))
    if is_test and "format=long" in options:
        words.append("saving throw" if command == "save" else "check")
    return _without_brackets(" ".join(words)) or command


def _without_brackets(roll: str) -> str:
    """`2d6[fire]` is "2d6 fire"."""
    return roll.replace("[", " ").replace("]", "").strip()
