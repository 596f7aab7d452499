"""The `paperfoe` command, run in this process."""

import json
import shlex
from pathlib import Path
from typing import NamedTuple

from click.testing import CliRunner

from paperfoe.cli.main import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def paperfoe(line, **environment):
    result = CliRunner().invoke(main, shlex.split(line), env=environment, catch_exceptions=False)
    return Ran(result.exit_code, result.stdout, result.stderr)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_pack(name, rules, extends=None):
    manifest = f"format: 1\nname: {name}\nversion: 1.0.0\ntitle: A bot\ndescription: A bot for a test.\n"
    manifest += "authors: [The paperfoe team]\nlicense: MIT\n"
    write(f"{name}/pack.yaml", manifest + (f'extends: {{{extends}: ">=1.0"}}\n' if extends else ""))
    write(f"{name}/bot.rules", rules)
