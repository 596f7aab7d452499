"""The VS Code extension, with stand-ins for VS Code and its language client."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "interpreter/vscode"
ACTIVATE = """
const [command, isTrusted] = JSON.parse(process.argv[1]);
const workspace = {
  isTrusted,
  workspaceFolders: [{ uri: { scheme: "file", fsPath: "workspace" } }],
  getConfiguration: () => ({ get: () => command }),
  createFileSystemWatcher() {},
};
class LanguageClient {
  constructor(id, name, server) { console.log(JSON.stringify(server)); }
  start() {}
}
const standIns = { vscode: { workspace }, "vscode-languageclient/node": { LanguageClient } };
const extension = {};
new Function("require", "exports", require("node:fs").readFileSync("extension.js", "utf8"))(
  (name) => standIns[name] ?? require(name), extension,
);
extension.activate({ subscriptions: [], extensionPath: "extension" });
"""


@pytest.mark.parametrize(
    ("command", "trusted", "folder"),
    [
        ("paperfoe", False, "extension"),
        ("paperfoe", True, "extension"),
        (".venv/bin/paperfoe", False, "extension"),
        (".venv/bin/paperfoe", True, "workspace"),
    ],
)
def test_the_program_is_looked_for_in_a_workspace_only_if_asked_and_trusted(command, trusted, folder):
    node = shutil.which("node") or pytest.skip("there is no `node` on PATH")
    printed = subprocess.check_output([node, "-e", ACTIVATE, json.dumps([command, trusted])], cwd=FOLDER)
    assert json.loads(printed) == {"command": command, "args": ["lsp"], "options": {"cwd": folder}}


def test_a_workspace_cannot_name_the_program():
    manifest = json.loads((FOLDER / "package.json").read_bytes())
    assert manifest["contributes"]["configuration"]["properties"]["paperfoe.command"]["scope"] == "machine"
