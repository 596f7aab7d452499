"""What a new pack holds: a template's files, or an add-on's first card."""

import json
import re
from pathlib import Path
from string import Template

from paperfoe.checker.packs import check_packs
from paperfoe.files.manifest import MANIFEST
from paperfoe.files.pack import Pack, is_rule_file
from paperfoe.language.codes import own_name
from paperfoe.meaning.program import Program
from paperfoe.problems import Error, fail
from paperfoe.problems.render import harmless
from paperfoe.sharing.first_card import first_addon_file, pictures_for

STARTER = Path(__file__).parent / "starter"
README = "README.md"
HOSTS_STARTER = re.compile(r"starter/([\w-]+\.rules|scenarios/[\w-]+\.yaml|README\.md)\.txt")


def template_files(name: str, title: str, template: str) -> dict[str, str]:
    """`template` is a folder of `starter/templates`."""
    paths = sorted((STARTER / "templates" / template).iterdir())
    files = {path.stem: path.read_text(encoding="utf-8") for path in paths}
    return files | {MANIFEST: manifest_text(name, title, "A solo opponent.")}


def addon_files(name: str, title: str, host: Pack) -> dict[str, str]:
    """It has a README only if the host offers one."""
    program = _checked_host(name, host)
    files = _hosts_starter(host, name=name, title=title, host=host.name)
    if not any(map(is_rule_file, files)):
        file, text = first_addon_file(program, title)
        files = {file: text, **pictures_for(text), **files}
    return files | {MANIFEST: _addon_manifest(name, title, f"An add-on for {host.name}.", host)}


def translation_files(name: str, host: Pack, code: str) -> dict[str, str]:
    """An add-on with no rules, whose title is what the language calls itself."""
    from paperfoe.translating.renewing import path_for, renewed

    if host.manifest is None:
        fail("sharing.lone_file", None, path=host.origin)
    _checked_host(name, host)
    title = own_name(code)
    manifest = _addon_manifest(name, title, f"A translation of {host.name}.", host)
    addon = Pack.from_contents(name, {MANIFEST: manifest.encode()})
    path, words = path_for(addon, code), renewed(check_packs((host, addon)), addon, code)
    readme = starter("translation.md", name=name, title=title, host=host.name, file=path, code=code)
    return {path: words, MANIFEST: manifest, README: readme}


def _checked_host(name: str, host: Pack) -> Program:
    if host.manifest and host.manifest.extends:
        fail("files.host_is_addon", None, host=host.name, further=host.manifest.extends.name)
    program = check_packs((host,))
    if program.problems:
        raise Error(program.problems)
    if host.name == name:
        fail("sharing.own_host", None, name=name)
    return program


def _addon_manifest(name: str, title: str, description: str, host: Pack) -> str:
    return f'{manifest_text(name, title, description)}extends: {{{host.name}: ">={host.version}"}}\n'


def _hosts_starter(pack: Pack, /, **values: str) -> dict[str, str]:
    """What a host offers to its add-ons. It may be a stranger's, so only rules, scenarios and a README."""
    return {
        found[1]: Template(harmless(pack.source(path).text)).safe_substitute(values)
        for path in pack.paths()
        if (found := HOSTS_STARTER.fullmatch(path))
    }


def manifest_text(name: str, title: str, description: str) -> str:
    quoted = json.dumps(title, ensure_ascii=False)
    return starter("manifest.yaml", name=name, title=quoted, description=description)


def starter(template: str, /, **values: str) -> str:
    text = (STARTER / f"{template}.txt").read_text(encoding="utf-8")
    return Template(text).substitute(values)
