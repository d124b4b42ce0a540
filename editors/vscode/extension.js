// Starts the language server, and runs `play` and `export` on the world of the file in view.

const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @param {vscode.ExtensionContext} context */
exports.activate = async (context) => {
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

  /**
   * No shell is involved, so a path is never read as a command.
   * @param {string[]} args
   */
  function run(...args) {
    const execution = new vscode.ProcessExecution(command, args, { cwd: path.dirname(args[1]) });
    const task = new vscode.Task(
      { type: "process" },
      vscode.TaskScope.Workspace,
      args[0],
      "Mazewright",
      execution,
    );
    task.presentationOptions = { focus: true, clear: true };
    return vscode.tasks.executeTask(task);
  }

  async function play() {
    const main = await world();
    if (main) await run("play", main, "--watch");
  }

  async function exportPage() {
    const main = await world();
    if (!main) return;
    const defaultUri = vscode.Uri.file(path.join(path.dirname(main), `${path.parse(main).name}.html`));
    // The dialog asks before it names a file that exists.
    const page = await vscode.window.showSaveDialog({ defaultUri, filters: { "Web page": ["html"] } });
    if (page) await run("export", main, "--output", page.fsPath, "--force");
  }

  context.subscriptions.push(
    client,
    vscode.commands.registerCommand("mazewright.play", play),
    vscode.commands.registerCommand("mazewright.export", exportPage),
  );
  await client.start();
};
