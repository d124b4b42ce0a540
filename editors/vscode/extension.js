// Starts the language server, and runs `play` and `export` on the world of the file in view.

const { execFile } = require("node:child_process");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** The command's exit code for a world that does not load. */
const BAD_INPUT = 2;

/** @param {vscode.ExtensionContext} context */
exports.activate = async (context) => {
  // Highlighting needs no code. The server reads whatever files a world names, so it waits for trust.
  if (vscode.workspace.isTrusted) await start(context);
  else context.subscriptions.push(vscode.workspace.onDidGrantWorkspaceTrust(() => start(context)));
};

/** @param {vscode.ExtensionContext} context */
async function start(context) {
  const command = vscode.workspace.getConfiguration("mazewright").get("path", "mazewright");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "ron" }));
  const client = new LanguageClient(
    "mazewright",
    "Mazewright",
    { command, args: ["lsp"] },
    { documentSelector },
  );

  /** The main file, since the one in view may be a part. */
  async function world() {
    const uri = vscode.window.activeTextEditor?.document.uri;
    /** @type {string | null} */
    const main =
      uri?.scheme === "file"
        ? await client.sendRequest("mazewright/mainFile", { textDocument: { uri: uri.toString() } })
        : null;
    if (main) await vscode.workspace.saveAll();
    else vscode.window.showErrorMessage("Open a saved file of a Mazewright world first.");
    return main && vscode.Uri.parse(main).fsPath;
  }

  // Tasks need an open folder, so neither command uses one. Nor do they use a shell, which could misread a path.
  async function play() {
    const main = await world();
    if (!main) return;
    const terminal = vscode.window.createTerminal({
      name: "Mazewright",
      shellPath: command,
      shellArgs: ["play", main, "--watch"],
      cwd: path.dirname(main),
      isTransient: true,
    });
    // The terminal closes with the game, and takes any error message with it.
    const listener = vscode.window.onDidCloseTerminal((closed) => {
      if (closed !== terminal) return;
      listener.dispose();
      if (closed.exitStatus?.code === BAD_INPUT) {
        vscode.window.showErrorMessage("The world does not load. The Problems view says why.");
      }
    });
    terminal.show();
  }

  async function exportPage() {
    const main = await world();
    if (!main) return;
    const defaultUri = vscode.Uri.file(path.join(path.dirname(main), `${path.parse(main).name}.html`));
    // The dialog asks before it names a file that exists.
    const page = await vscode.window.showSaveDialog({ defaultUri, filters: { "Web page": ["html"] } });
    if (!page) return;
    execFile(command, ["export", main, "--output", page.fsPath, "--force"], (error, stdout, stderr) => {
      if (error) vscode.window.showErrorMessage(stderr || error.message);
      else vscode.window.showInformationMessage(stdout + stderr);
    });
  }

  context.subscriptions.push(
    client,
    vscode.commands.registerCommand("mazewright.play", play),
    vscode.commands.registerCommand("mazewright.export", exportPage),
  );
  await client.start();
}
