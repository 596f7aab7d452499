// Starts `paperfoe lsp`, which does all the work.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async (context) => {
  const command = vscode.workspace.getConfiguration("paperfoe").get("command");
  const files = vscode.workspace.createFileSystemWatcher("**/*.{rules,yaml,yml,json,csv,tsv}");
  context.subscriptions.push(files);
  client = new LanguageClient(
    "paperfoe",
    "paperfoe",
    { command, args: ["lsp"] },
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
