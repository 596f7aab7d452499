"""The same work for CLIPS and ZEN. Each function gives one that decides a case from plain Python facts."""

import json

import clips
import zen

CHARACTER = [
    ("vp_against >= 3", "Cautious"),
    ("vp_against == 2 and vp_scored == 0", "Cautious"),
    ("vp_scored - vp_against >= 2", "Bold"),
    ("pips >= 5", "Bold"),
    ("true", "Aggressive"),
]
CHARACTER_IN_CLIPS = ["(>= ?a 3)", "(and (= ?a 2) (= ?s 0))", "(>= (- ?s ?a) 2)", "(>= ?p 5)", "(= 1 1)"]
ROWS_PER_EXPRESSION = 200
"""ZEN parses a chain of `? :` by recursion, so a long table is several chains."""


def with_clips(work):
    environment = clips.Environment()
    environment.build("(defglobal ?*result* = nil)")
    name, slots, rules = _clips_rules(work)
    environment.build(f"(deftemplate {name} {' '.join(f'(slot {slot})' for slot in slots)})")
    for rule in rules:
        environment.build(rule)
    template, result = environment.find_template(name), environment.find_global("result")

    def decide(case):
        facts = [template.assert_fact(**each) for each in case.get("moves", [case])]
        environment.run(1)
        for fact in facts:
            fact.retract()
        return result.value

    return decide


def _clips_rules(work):
    if work.rows:
        rules = [
            f'(defrule r{at} (declare (salience {-at})) (case (colour "{colour}") (shape "{shape}")'
            f" (x ?x&:(<= {x0} ?x {x1})) (y ?y&:(<= {y0} ?y {y1}))) => (bind ?*result* {at}))"
            for at, (colour, shape, x0, x1, y0, y1) in enumerate(work.rows)
        ]
        return "case", work.cases[0], rules
    if work.what == "character":
        rules = [
            f"(defrule r{at} (declare (salience {-at})) (case (vp_against ?a) (vp_scored ?s) (pips ?p))"
            f' (test {test}) => (bind ?*result* "{result}"))'
            for at, (test, (_, result)) in enumerate(zip(CHARACTER_IN_CLIPS, CHARACTER, strict=True))
        ]
        return "case", work.cases[0], rules
    rule = """(defrule best (move (id ?i) (legal TRUE) (risk ?r) (score ?s) (cost ?c))
        (not (move (legal TRUE) (risk ?r2&:(< ?r2 ?r))))
        (not (move (legal TRUE) (risk ?r) (score ?s2&:(> ?s2 ?s))))
        (not (move (legal TRUE) (risk ?r) (score ?s) (cost ?c2&:(< ?c2 ?c))))
        (not (move (legal TRUE) (risk ?r) (score ?s) (cost ?c) (id ?i2&:(< ?i2 ?i))))
        => (bind ?*result* ?i))"""
    return "move", work.cases[0]["moves"][0], [rule]


# ZEN has no sort by several keys, so the preferences and the position are packed into one number.
BEST = "min(map(filter(moves, #.legal), ((#.risk * 20 + 10 - #.score) * 10 + #.cost) * 1000 + #.id)) % 1000"


def with_zen_graph(work):
    if work.rows:
        cells = [
            (f'"{colour}"', f'"{shape}"', f"[{x0}..{x1}]", f"[{y0}..{y1}]", str(at))
            for at, (colour, shape, x0, x1, y0, y1) in enumerate(work.rows)
        ]
        node = _zen_table(list(work.cases[0]), cells)
    elif work.what == "character":
        node = _zen_table([""], [(test, f'"{result}"') for test, result in CHARACTER])
    else:
        node = {
            "type": "expressionNode",
            "content": {"expressions": [{"id": "e", "key": "result", "value": BEST}]},
        }
    nodes = [{"type": "inputNode"}, node, {"type": "outputNode"}]
    graph = {
        "nodes": [each | {"id": f"n{at}", "name": f"n{at}"} for at, each in enumerate(nodes)],
        "edges": [{"id": f"e{at}", "sourceId": f"n{at}", "targetId": f"n{at + 1}"} for at in range(2)],
    }
    decision = zen.ZenEngine().create_decision(json.dumps(graph))
    return lambda case: decision.evaluate(case)["result"]["result"]


def _zen_table(fields, rows):
    inputs = [{"id": f"i{at}", "name": f"i{at}", "field": field or None} for at, field in enumerate(fields)]
    columns = [each["id"] for each in inputs] + ["o"]
    rules = [dict(zip(columns, row, strict=True)) | {"_id": f"r{at}"} for at, row in enumerate(rows)]
    outputs = [{"id": "o", "name": "result", "field": "result"}]
    content = {"hitPolicy": "first", "inputs": inputs, "outputs": outputs, "rules": rules}
    return {"type": "decisionTableNode", "content": content}


def with_zen_expressions(work):
    if not work.rows:
        chain = "".join(f'{test} ? "{result}" : ' for test, result in CHARACTER[:-1]) + '"Aggressive"'
        return zen.compile_expression(chain if work.what == "character" else BEST).evaluate
    links = [
        f'colour == "{colour}" and shape == "{shape}" and x in [{x0}..{x1}] and y in [{y0}..{y1}] ? {at} : '
        for at, (colour, shape, x0, x1, y0, y1) in enumerate(work.rows)
    ]
    starts = range(0, len(links), ROWS_PER_EXPRESSION)
    chains = [zen.compile_expression("".join(links[at : at + ROWS_PER_EXPRESSION]) + "null") for at in starts]
    return lambda case: next(found for chain in chains if (found := chain.evaluate(case)) is not None)


PEERS = {"CLIPS": with_clips, "ZEN graph": with_zen_graph, "ZEN expressions": with_zen_expressions}
