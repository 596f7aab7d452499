"""The manual's recipes, made ready to go into the bot."""

import re
from typing import TypedDict

from paperfoe.editor.fitting import fitted
from paperfoe.editor.snapshot import FileId
from paperfoe.studio import manual
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import offered
from paperfoe.web.messages import Markup

PAGE = "recipes.md"


class RecipeName(TypedDict):
    address: str
    title: str


class RecipeGroup(TypedDict):
    title: str
    recipes: list[RecipeName]


class Recipe(TypedDict):
    """`rules` is null if it takes more than one file. `errors` is null while the bot has its own."""

    about: list[Markup | str]
    rules: str | None
    renamed: dict[str, str]
    errors: list[str] | None
    left_out: list[str]


@offered
def contents(desk: Desk) -> list[RecipeGroup]:
    sections = _sections()
    return [
        RecipeGroup(
            title=title, recipes=[RecipeName(address=each, title=sections[each].title) for each in addresses]
        )
        for title, addresses in manual.groups_in(manual.sections_of(PAGE)[0].markdown, PAGE)
    ]


@offered
def recipe(desk: Desk, address: str, path: str) -> Recipe:
    """As it would stand at the end of that file."""
    section = _sections()[address]
    about = manual.markup_of(section.markdown.partition("```")[0], PAGE)
    first, *others = manual.fences_in(section.markdown)
    if others:
        return Recipe(about=about, rules=None, renamed={}, errors=[], left_out=[])
    turn = max(re.findall("[a-z]+", section.title.lower()), key=len) + "_turn"
    fit = fitted(desk.snapshot, FileId(desk.pack.name, path), first.content, turn)
    errors = None if fit.problems is None else [found.message for found in fit.problems]
    return Recipe(about=about, rules=fit.rules, renamed=fit.renamed, errors=errors, left_out=fit.left_out)


def _sections() -> dict[str, manual.Section]:
    return {section.address: section for section in manual.sections_of(PAGE)}
