"""What can be asked of the cheapest way between two stops. With no way at all, each gives `none`."""

from collections.abc import Callable
from typing import NamedTuple

from paperfoe.functions.context import Context, Items
from paperfoe.functions.registry import Implementation, built_in
from paperfoe.meaning.functions import Gives, Takes
from paperfoe.meaning.values import Value
from paperfoe.problems import Place

ENDS_AND_LINKS = {"start": Takes.STOP, "goal": Takes.STOP, "links": Takes.RULE}
ROOMS = 'Room["Gate"], Room["Crypt"], doors'


class Way(NamedTuple):
    stops: list[Value]
    """Those after the start."""
    cost: Value


def _of_a_way(
    name: str, gives: Gives, *, help: str, printed: str, result: str, with_costs: str
) -> Callable[[Implementation], Implementation]:
    """Its two forms: every step costs 1, or `cost` says what each costs."""
    forms = [
        (ENDS_AND_LINKS, help, f"{name}({ROOMS}) = {result}"),
        (
            ENDS_AND_LINKS | {"cost": Takes.RULE},
            "The same for the cheapest way, if `cost` says what each move costs.",
            f"{name}({ROOMS}, effort) = {with_costs}",
        ),
    ]

    def register(implementation: Implementation) -> Implementation:
        for takes, words, example in forms:
            built_in(name, takes, gives, help=words, example=example, printed=printed, steps=0)(
                implementation
            )
        return implementation

    return register


@_of_a_way(
    "route",
    Gives.LIST,
    help="The stops after `start` on the shortest way, or `none` if there is no way.",
    printed="the stops on",
    result='[Room["Bog"], Room["Crypt"]]',
    with_costs='[Room["Hall"], Room["Stair"], Room["Crypt"]]',
)
def route(run: Context, place: Place, way: Way) -> Items:
    stops: Items = run.weighed(run.made_list(way.stops, place), place)
    return stops


@_of_a_way(
    "route_cost",
    Gives.NUMBER,
    help="How many moves that way takes.",
    printed="the cost of",
    result="2",
    with_costs="3",
)
def route_cost(way: Way) -> Value:
    return way.cost


@_of_a_way(
    "next_step",
    Gives.ITEM,
    help="The first stop on that way, or `none` if `start` is the goal.",
    printed="the first stop on",
    result='Room["Bog"]',
    with_costs='Room["Hall"]',
)
def next_step(way: Way) -> Value:
    return way.stops[0] if way.stops else None
