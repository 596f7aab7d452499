"""Examples' outcomes as JUnit XML, which CI services show as a list of tests."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from paperfoe.analysis.examples import ExampleReport
from paperfoe.problems import Problem
from paperfoe.problems.render import harmless, render

NOT_IN_XML = re.compile("[\ufffe\uffff]")


class Suite(NamedTuple):
    """One pack's outcomes. `problems` are those of the pack as a whole, such as its not loading."""

    name: str
    outcomes: Sequence[ExampleReport] = ()
    problems: Sequence[Problem] = ()


def junit_report(suites: Iterable[Suite]) -> bytes:
    root = Element("testsuites", name="paperfoe")
    root.extend(_suite(suite) for suite in suites)
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(suite.attrib[total]) for suite in root)))
    indent(root)
    text = NOT_IN_XML.sub("\ufffd", harmless(tostring(root, encoding="unicode")))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()


def _suite(suite: Suite) -> Element:
    element = Element("testsuite", name=suite.name)
    for outcome in suite.outcomes:
        place = outcome.example.place
        case = SubElement(element, "testcase", classname=suite.name, name=outcome.example.name)
        case.attrib |= {"file": place.file, "line": str(place.line), "time": f"{outcome.seconds:.3f}"}
        if outcome.problems:
            first = outcome.problems[0]
            SubElement(case, "failure", message=first.message, type=first.code).text = outcome.account()
    if suite.problems:
        first = suite.problems[0]
        case = SubElement(element, "testcase", classname=suite.name, name="The pack as a whole")
        error = SubElement(case, "error", message=first.message, type=first.code)
        error.text = "\n\n".join(map(render, suite.problems))
    element.attrib |= {
        "tests": str(len(element)),
        "failures": str(len(element.findall("*/failure"))),
        "errors": str(len(element.findall("*/error"))),
        "skipped": "0",
        "time": f"{sum(outcome.seconds for outcome in suite.outcomes):.3f}",
    }
    return element
