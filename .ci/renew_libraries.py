"""Writes the lock of the browser's libraries.

To move CodeMirror or Pyodide, change its version in .ci/javascript with npm, then run this.
z3 and rpds are the newest releases that have wheels for that Pyodide.
"""

import hashlib
import io
import json
import posixpath
import tarfile
from pathlib import Path
from urllib.request import Request, urlopen

from packaging.utils import parse_wheel_filename

from paperfoe.web.libraries.lock import LOCK, integrity, script_name

NPM_LOCK = Path(__file__).with_name("javascript") / "package-lock.json"
EDITOR_SCOPES = ("@codemirror/", "@lezer/")
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def download(url):
    with urlopen(url, timeout=60) as response:
        return response.read()


def entry(name, version, url, data):
    return {"name": name, "version": version, "url": url, "size": len(data), "integrity": integrity(data)}


def from_npm(name, packages):
    """Its entry without `files`, and its tarball."""
    pinned = packages[f"node_modules/{name}"]
    url = f"https://registry.npmjs.org/{name}/-/{name.rpartition('/')[2]}-{pinned['version']}.tgz"
    data = download(url)
    assert integrity(data) == pinned["integrity"], f"{name} is not what npm locked"
    return entry(name, pinned["version"], url, data), tarfile.open(fileobj=io.BytesIO(data))


def editor(packages):
    names = [name for name in packages[""]["devDependencies"] if name.startswith(EDITOR_SCOPES)]
    for name in names:
        names += packages[f"node_modules/{name}"].get("dependencies", {}).keys() - set(names)
    for name in sorted(names):
        library, tarball = from_npm(name, packages)
        module = json.load(tarball.extractfile("package/package.json"))["exports"]["import"]
        files = {script_name(name): posixpath.normpath(f"package/{module}"), "LICENSE": "package/LICENSE"}
        yield library | {"files": files}


def from_pypi(name, abi):
    index = Request(
        f"https://pypi.org/simple/{name}/", headers={"Accept": "application/vnd.pypi.simple.v1+json"}
    )
    wheels = {
        parse_wheel_filename(file["filename"])[1]: file
        for file in json.loads(download(index))["files"]
        if file["filename"].endswith(f"-pyemscripten_{abi}_wasm32.whl") and not file["yanked"]
    }
    newest = wheels[version := max(wheels)]
    data = download(newest["url"])
    assert hashlib.sha256(data).hexdigest() == newest["hashes"]["sha256"], f"{name} is not what PyPI lists"
    return entry(name, str(version), newest["url"], data) | {"files": {}}


def main():
    packages = json.loads(NPM_LOCK.read_bytes())["packages"]
    pyodide, tarball = from_npm("pyodide", packages)
    abi = json.load(tarball.extractfile("package/pyodide-lock.json"))["info"]["abi_version"]
    lock = {
        "editor": list(editor(packages)),
        "pyodide": pyodide | {"files": {name: f"package/{name}" for name in PYODIDE_FILES}},
        "solver": from_pypi("z3-solver", abi),
        "rpds": from_pypi("rpds-py", abi),
    }
    LOCK.write_bytes(json.dumps(lock, indent=2).encode() + b"\n")


if __name__ == "__main__":
    main()
