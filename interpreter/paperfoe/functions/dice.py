"""The functions that roll, and the one that looks at a deck."""

from paperfoe.functions.context import Context, Items
from paperfoe.functions.registry import built_in
from paperfoe.meaning.functions import Gives, Takes, Trait
from paperfoe.meaning.types import NUMBER, WHOLE, YES_NO, ListType
from paperfoe.meaning.values import Value
from paperfoe.problems import Place, fail


@built_in(
    "dice",
    {"count": WHOLE, "sides": WHOLE},
    ListType(WHOLE),
    help="Rolls that many dice, and gives a list of their faces.",
    example="count(roll dice(3, 6)) = 3",
    printed="{} dice of {} sides",
    steps=5,
    traits=Trait.ROLLS | Trait.FACES,
)
def dice(run: Context, place: Place, number: int, sides: int) -> Items:
    if number < 0 or sides < 1:
        fail("engine.no_such_dice", place, number=number, sides=sides)
    return run.roll_faces(place, number, sides)


@built_in(
    "chance",
    {"percentage": NUMBER},
    YES_NO,
    help="Gives `yes` that many times in 100.",
    example="roll chance(100)",
    printed="a d100 rolls {} or less",
    steps=5,
    traits=Trait.ROLLS,
)
def chance(run: Context, place: Place, percent: float) -> bool:
    return run.roll_chance(place, percent)


@built_in(
    "one_of",
    {"list": Takes.LIST},
    Gives.ITEM,
    help="Picks one item, each as likely as the next.",
    example="roll one_of([2, 4]) in [2, 4]",
    printed="one at random of {}",
    steps=5,
    traits=Trait.ROLLS,
)
def one_of(run: Context, place: Place, options: Items) -> Value:
    return options[run.roll_among(place, options)]


@built_in(
    "discards",
    {"deck": Takes.DECK},
    Gives.LIST,
    help="The cards in that deck's discard pile, oldest first.",
    example="discards(orders) = []",
    printed="the discards of {}",
    steps=6,
    traits=Trait.SEES_DISCARDS,
)
def discards(run: Context, place: Place, pile: object) -> Items:
    return run.discarded(place, pile)
