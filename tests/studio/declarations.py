"""Writes the studio's `declarations/` from Python's types: `python tests/studio/declarations.py`."""

import importlib
import inspect
import sys
from pathlib import Path
from typing import get_args, get_type_hints, is_typeddict

sys.path.insert(0, str(Path(__file__).parent.parent))

from paperfoe.studio import messages, topics
from paperfoe.studio.page import FOLDER
from paperfoe.studio.service import OFFERED, topic_names
from web.declarations import comment, interface, keys_of, typescript

DECLARATIONS = FOLDER / "declarations"
OPENING = "// Written by tests/studio/declarations.py from Python's types. Change those, not this.\n"
SHARED = list(filter(is_typeddict, vars(messages).values()))


def declarations():
    """Each file's text, by its name."""
    files = {"messages.d.ts": "\n".join([OPENING, *map(interface, SHARED)])}
    return files | {f"{topic}.d.ts": topic_declarations(topic) for topic in topic_names()}


def topic_declarations(topic):
    importlib.import_module(f"{topics.__name__}.{topic}")
    handlers = {name: handler for name, handler in sorted(OFFERED.items()) if name.startswith(f"{topic}.")}
    records = {}
    for handler in handlers.values():
        gather(get_type_hints(handler).values(), records)
    sources = {}
    for record in records:
        sources.setdefault(source_of(record), []).append(record)
    own = sources.pop(None, [])
    imports = "".join(
        f'import type {{ {", ".join(sorted(record.__name__ for record in some))} }} from "{source}";\n'
        for source, some in sorted(sources.items())
    )
    requests = "".join(request(name, handler) for name, handler in handlers.items())
    merged = f'declare module "../types.js" {{\ninterface Requests {{\n{requests}}}\n}}\n'
    return "\n".join([OPENING, imports or "export {};\n", merged, *map(interface, own)])


def source_of(record):
    """The file that declares it already, if there is one."""
    if record in SHARED:
        return "./messages.js"
    is_players = record.__module__.startswith(("paperfoe.web.messages", "paperfoe.game."))
    return "play/messages.js" if is_players else None


def gather(types, records):
    for type_ in types:
        if not is_typeddict(type_):
            gather(get_args(type_), records)
        elif type_ not in records:
            records[type_] = None
            if source_of(type_) is None:
                gather((inner for inner, _ in keys_of(type_).values()), records)


def request(name, handler):
    hints, (_, *parameters) = get_type_hints(handler), inspect.signature(handler).parameters.values()
    given = "; ".join(
        f"{each.name}{'?' * (each.default is not each.empty)}: {typescript(hints[each.name])}"
        for each in parameters
    )
    shape = f"{{ {given} }}" if given else "Record<string, never>"
    result = typescript(hints["return"])
    return f'{comment(handler.__doc__)}  "{name}": {{ given: {shape}; result: {result} }};\n'


if __name__ == "__main__":
    DECLARATIONS.mkdir(exist_ok=True)
    for name, text in declarations().items():
        (DECLARATIONS / name).write_text(text, encoding="utf-8", newline="\n")
