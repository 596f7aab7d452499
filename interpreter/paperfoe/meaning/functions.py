"""The built-in functions, each with how it is written."""

FUNCTIONS = {
    usage.partition("(")[0]: usage
    for usage in (
        "count(list)",
        "sum(numbers)",
        "min(numbers)",
        "max(numbers)",
        "average(numbers)",
        "any(conditions)",
        "all(conditions)",
        "first(list)",
        "last(list)",
        "sorted(list)",
        "reversed(list)",
        "distinct(list)",
        "position(item, list)",
        "abs(number)",
        "sqrt(number)",
        "mod(number, divisor)",
        "clamp(number, low, high)",
        "round(number)",
        "round_up(number)",
        "round_down(number)",
        "point(x, y)",
        "distance(a, b)",
        "bearing(a, b)",
        "toward(a, b, distance)",
        "ahead(a, degrees, distance)",
        "dice(count, sides)",
        "chance(percentage)",
        "one_of(list)",
        "discards(deck)",
        "route(start, goal, links)",
        "route_cost(start, goal, links)",
        "next_step(start, goal, links)",
    )
}
ROLLING = frozenset({"dice", "chance", "one_of"})
