"""Every request that a page makes and every reply that it gets, as the types of their JSON.

The page's `messages.d.ts` is written from these: after a change, run `python tests/web/declarations.py`.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from paperfoe.game.board.messages import BoardView
from paperfoe.game.conversation.messages import Action, ProblemView, ReasonView, Response, Showing


class Query(TypedDict):
    do: Literal["look", "why", "export", "about", "aid"]


class NewGame(TypedDict):
    """With `watch`, it is a demonstration, `demo` unless another is named, and starts at once."""

    do: Literal["new"]
    watch: NotRequired[bool]
    scenario: NotRequired[str]
    seed: NotRequired[str]
    own_dice: NotRequired[bool]
    own_cards: NotRequired[bool]


class Import(TypedDict):
    """`renamed` is the player's word that a game of another name belongs to this pack.

    A site opens a game whose add-ons are not all there only with `anyway`.
    """

    do: Literal["import"]
    save: str
    renamed: NotRequired[bool]
    anyway: NotRequired[bool]


class ResultWanted(TypedDict):
    """Asks how the game in this save ended, in the player's language."""

    do: Literal["result"]
    save: str


class ListEarlier(TypedDict):
    do: Literal["earlier"]


class Resume(TypedDict):
    do: Literal["resume"]
    name: str


class CheckAddon(TypedDict):
    """`zip` is the file as base64."""

    do: Literal["check_addon"]
    file: str
    zip: str


Body: TypeAlias = Action | Query | NewGame | Import | ResultWanted
HostsBody: TypeAlias = ListEarlier | Resume | CheckAddon
"""Only a server takes the first two, and only a site the last."""


class Envelope(TypedDict, total=False):
    """What any request may have besides its body. The reply echoes `id`.

    `at` and `stamp` are those of the state that the page shows. If the game is no longer `at` that point,
    the request is refused. If the `stamp` still holds, the reply has no state.
    It is read and answered in the first of `languages` that is on offer, or else in that of `--language`.
    """

    id: int | str
    at: str
    stamp: str
    languages: list[str]


class LanguageView(TypedDict):
    """`words` are the page's own: their forms by plural category. A meaning and U+0004 may lead."""

    code: str
    direction: Literal["ltr", "rtl"]
    words: dict[str, dict[str, str]]


class Greeting(LanguageView):
    title: str


class Opening(TypedDict):
    """What index.html knows before Python has answered. `start` is the code that `--language` gave."""

    start: str | None
    languages: dict[str, str]
    greetings: dict[str, Greeting]


class State(Showing):
    """`news` is what happened without the player's doing. `seed` is text, which JavaScript cannot round.

    `edition` changes with the rules, options or language, and so with the answers to `about` and `aid`.
    `to_watch` has the scenarios besides `demo` that play the player's side.
    `languages` has what each that is on offer calls itself, by its code.
    """

    at: str
    stamp: str
    pack: str
    news: list[str]
    pack_problems: list[ProblemView]
    scenarios: list[str]
    to_watch: list[str]
    scenario_labels: dict[str, str]
    scenario: str | None
    has_options: bool
    board: BoardView | None
    seed: str
    edition: str
    is_untouched: bool
    can_watch: bool
    is_watching: bool
    language: LanguageView
    languages: dict[str, str]


class Markup(TypedDict):
    tag: str
    attributes: dict[str, str]
    children: "list[Markup | str]"


class PackWords(TypedDict):
    title: str
    description: str
    how: list[Markup | str]


class EarlierGame(TypedDict):
    """`when` is in milliseconds since 1970."""

    name: str
    when: int
    turn: int
    result: str | None


class Addon(TypedDict):
    name: str
    title: str
    version: str
    description: str


class LoadedAddon(Addon):
    """As a site stores it. `zip` is base64."""

    zip: str


class CheckedAddon(Addon):
    """Each of its `pictures` is a path and a data: URL, which the browser has still to check."""

    pictures: list[list[str]]
    most_pixels: int


class Reply(Response):
    """`why` has the reasons for each order, and `save` answers `export`.

    `other_pack` is whose game a refused `import` was, and `missing_addons` are those that it needs.
    """

    id: NotRequired[int | str]
    state: NotRequired[State]
    why: NotRequired[list[list[ReasonView]]]
    save: NotRequired[str]
    result: NotRequired[str | None]
    other_pack: NotRequired[str]
    missing_addons: NotRequired[list[str]]
    about: NotRequired[list[PackWords]]
    aid: NotRequired[list[Markup | str]]
    earlier: NotRequired[list[EarlierGame]]
    addon: NotRequired[CheckedAddon]


class Handled(TypedDict):
    """What a site's Python gives its worker: the reply, the save to store, and any saves to put aside."""

    reply: Reply
    save: str
    aside: list[str]


class EditionSettings(TypedDict):
    """What the scripts that start Python and keep a site offline are told.

    `runtime` has the addresses of Pyodide's files, and then of any others that never change. An edition that
    `waits` does not replace the one in use until the page asks, or is closed.
    """

    edition: str
    waits: bool
    runtime: list[str]


class SiteSettings(EditionSettings):
    pack: str
    title: str
