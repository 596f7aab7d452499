// Starts `paperfoe lsp`, which does all the work.

const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/**
 * Where the server starts. Windows looks for a bare command in that folder before it tries PATH, so it
 * is the extension's own. Only a path such as `.venv/bin/paperfoe` starts from a workspace, if it is trusted.
 * @param {string} command
 * @param {vscode.ExtensionContext} context
 * @returns {string}
 */
function startingFolder(command, context) {
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri;
  const isRelativePath = path.basename(command) !== command && !path.isAbsolute(command);
  const mayUseWorkspace = isRelativePath && vscode.workspace.isTrusted && workspace?.scheme === "file";
  return mayUseWorkspace ? workspace.fsPath : context.extensionPath;
}

/** @param {vscode.ExtensionContext} context */
exports.activate = async (context) => {
  // The setting's scope is "machine", so a workspace's own settings cannot name the program.
  const command = vscode.workspace.getConfiguration("paperfoe").get("command", "paperfoe");
  const files = vscode.workspace.createFileSystemWatcher("**/*.{rules,yaml,yml,json,csv,tsv,xlsx,po}");
  context.subscriptions.push(files);
  client = new LanguageClient(
    "paperfoe",
    "paperfoe",
    { command, args: ["lsp"], options: { cwd: startingFolder(command, context) } },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "paperfoe" })),
      synchronize: { fileEvents: files },
    },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `Could not run "${command}". Put the full path of paperfoe in the setting paperfoe.command, then reload the window.`,
    );
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
