// Runs the extension against stand-ins for VS Code, with no folder open, and for the programs that it starts.

const assert = require("node:assert/strict");
const Module = require("node:module");
const { mock, test } = require("node:test");

const WORLD = "/games/a $b/world.ron";

async function activate({ isTrusted = true, main = `file://${WORLD}` } = {}) {
  const commands = {};
  const start = mock.fn();
  const execFile = mock.fn();
  const window = {
    activeTextEditor: { document: { uri: { scheme: "file" } } },
    createTerminal: mock.fn(() => ({ show: mock.fn() })),
    onDidCloseTerminal: mock.fn(() => ({ dispose() {} })),
    showErrorMessage: mock.fn(),
    showInformationMessage: mock.fn(),
    showSaveDialog: async ({ defaultUri }) => defaultUri,
  };
  const workspace = {
    isTrusted,
    onDidGrantWorkspaceTrust: mock.fn(),
    getConfiguration: () => ({ get: (_, fallback) => fallback }),
    saveAll: mock.fn(),
  };
  const modules = {
    "node:child_process": { execFile },
    vscode: {
      window,
      workspace,
      commands: { registerCommand: (name, run) => (commands[name] = run) },
      Uri: { parse: (uri) => ({ fsPath: uri.replace("file://", "") }), file: (fsPath) => ({ fsPath }) },
    },
    "vscode-languageclient/node": {
      LanguageClient: class {
        start = start;
        sendRequest = async () => main;
      },
    },
  };
  const load = Module._load;
  const loading = mock.method(Module, "_load", (name, ...rest) => modules[name] ?? load(name, ...rest));
  delete require.cache[require.resolve("./extension")];
  const extension = require("./extension");
  loading.mock.restore();
  await extension.activate({ subscriptions: [] });
  return { commands, start, execFile, window, workspace };
}

const firstCall = (fn) => fn.mock.calls[0].arguments;

test("play saves, runs the game in a terminal, and tells of a world that does not load", async () => {
  const { commands, window, workspace } = await activate();
  await commands["mazewright.play"]();
  assert.equal(workspace.saveAll.mock.callCount(), 1);
  const [{ shellPath, shellArgs }] = firstCall(window.createTerminal);
  assert.deepEqual([shellPath, ...shellArgs], ["mazewright", "play", WORLD, "--watch"]);
  const terminal = window.createTerminal.mock.calls[0].result;
  assert.equal(terminal.show.mock.callCount(), 1);
  firstCall(window.onDidCloseTerminal)[0](Object.assign(terminal, { exitStatus: { code: 2 } }));
  assert.match(firstCall(window.showErrorMessage)[0], /does not load/);
});

test("export shows what the command says", async () => {
  const { commands, execFile, window } = await activate();
  await commands["mazewright.export"]();
  const [, args, done] = firstCall(execFile);
  assert.deepEqual(args, ["export", WORLD, "--output", "/games/a $b/world.html", "--force"]);
  done(null, "Wrote it", "");
  done(new Error("exit 2"), "", "no such room");
  assert.deepEqual(firstCall(window.showInformationMessage), ["Wrote it"]);
  assert.deepEqual(firstCall(window.showErrorMessage), ["no such room"]);
});

test("a file of no world is not played", async () => {
  const { commands, window } = await activate({ main: null });
  await commands["mazewright.play"]();
  assert.equal(window.createTerminal.mock.callCount(), 0);
  assert.match(firstCall(window.showErrorMessage)[0], /Open a saved file/);
});

test("in Restricted Mode the extension is enabled, and starts nothing until it is trusted", async () => {
  assert.equal(require("./package.json").capabilities.untrustedWorkspaces.supported, "limited");
  const { commands, start, workspace } = await activate({ isTrusted: false });
  assert.deepEqual([start.mock.callCount(), commands], [0, {}]);
  await firstCall(workspace.onDidGrantWorkspaceTrust)[0]();
  assert.equal(start.mock.callCount(), 1);
  assert.ok(commands["mazewright.play"]);
});
