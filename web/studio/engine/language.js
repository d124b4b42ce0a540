// A client of the language server. Every text file is open in it, and goes by its path.

import { withRetry } from "./engine.js";

/** @import { Engine } from "./engine.js" */
/** @import { Diagnostic, Methods, Problem } from "../protocol.d.ts" */

const WHOLE_FILE = { start: { line: 0, character: 0 }, end: { line: 2 ** 31, character: 0 } };
/** No file has this name, since a path has no colon. */
const SAMPLE = "sample:/sample.ron";

/** A file that is not open, such as a picture, has a real URI. */
const pathOf = (/** @type {string} */ uri) =>
  uri.startsWith("file:///") ? decodeURIComponent(uri.slice(8)) : uri;

/** @type {(method: string, uri: string, text?: string) => object} */
const notification = (method, uri, text) => ({
  method: `textDocument/${method}`,
  params: { textDocument: { uri, text } },
});

export class LanguageClient {
  /** @type {string[]} The name of each kind of semantic token. */
  legend = [];
  /** @type {Map<string, Diagnostic[]>} */
  #diagnostics = new Map();
  /** @type {Map<string, string> | null} What the server has open, once it has been started. */
  #opened = null;
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    engine.onStop = () => {
      this.#opened = null;
      this.#diagnostics.clear();
    };
  }

  /**
   * @template {keyof Methods} Method
   * @param {Method} method
   * @param {Methods[Method][0]} params
   * @returns {Promise<Methods[Method][1]>}
   */
  request(method, params) {
    return this.#exchange([{ id: "request", method, params }]);
  }

  /** @param {string} uri */
  async tokens(uri) {
    return (await this.request("textDocument/semanticTokens/full", { textDocument: { uri } })).data;
  }

  /**
   * The tokens of a text that is no part of the project.
   * @param {string} text
   * @returns {Promise<number[]>}
   */
  async tokensOfSample(text) {
    const request = { id: "request", method: "textDocument/semanticTokens/full" };
    const asked = { ...request, params: { textDocument: { uri: SAMPLE } } };
    return (
      await this.#exchange([notification("didOpen", SAMPLE, text), asked, notification("didClose", SAMPLE)])
    ).data;
  }

  /** Those of every file, as of the last request, with their quick fixes. */
  async problems() {
    const byFile = [...this.#diagnostics].map(async ([uri, diagnostics]) => {
      const actions = await this.request("textDocument/codeAction", {
        textDocument: { uri },
        range: WHOLE_FILE,
      });
      /** @type {Map<string, Problem["fixes"]>} */
      const fixes = new Map();
      for (const action of actions ?? []) {
        const key = JSON.stringify(action.diagnostics[0]);
        fixes.set(key, [...(fixes.get(key) ?? []), action]);
      }
      return diagnostics.map((diagnostic) =>
        problemOf(uri, diagnostic, fixes.get(JSON.stringify(diagnostic))),
      );
    });
    return (await Promise.all(byFile)).flat();
  }

  /** @param {object[]} messages */
  #exchange(messages) {
    return withRetry(async () => {
      const sent = [...this.#catchUp(), ...messages].map((message) =>
        JSON.stringify({ jsonrpc: "2.0", ...message }),
      );
      const heard = (await this.#engine.ask("serve", sent)).map((message) => JSON.parse(message));
      for (const { id, method, params, result } of heard) {
        if (id === "initialize") this.legend = result.capabilities.semanticTokensProvider.legend.tokenTypes;
        if (method !== "textDocument/publishDiagnostics") continue;
        if (params.diagnostics.length > 0) this.#diagnostics.set(params.uri, params.diagnostics);
        else this.#diagnostics.delete(params.uri);
      }
      const response = heard.find(({ id }) => id === "request");
      if (response?.error) throw new Error(response.error.message);
      return response?.result ?? null;
    });
  }

  /** The messages that bring the server up to date. */
  #catchUp() {
    /** @type {object[]} */
    const messages = this.#opened
      ? []
      : [{ id: "initialize", method: "initialize", params: { capabilities: {} } }];
    const opened = (this.#opened ??= new Map());
    for (const path of opened.keys()) {
      if (typeof this.#engine.files.get(path) === "string") continue;
      messages.push(notification("didClose", path));
      opened.delete(path);
    }
    for (const [uri, text] of this.#engine.files) {
      if (typeof text !== "string" || text === opened.get(uri)) continue;
      const params = { textDocument: { uri }, contentChanges: [{ text }] };
      messages.push(
        opened.has(uri) ? { method: "textDocument/didChange", params } : notification("didOpen", uri, text),
      );
      opened.set(uri, text);
    }
    return messages;
  }
}

/**
 * @param {string} uri
 * @param {Diagnostic} diagnostic
 * @param {Problem["fixes"]} fixes
 * @returns {Problem}
 */
function problemOf(uri, { range, severity, code, message: text, relatedInformation }, fixes = []) {
  const [message, ...help] = text.split("\n");
  return {
    path: pathOf(uri),
    range,
    code,
    severity: severity === 1 ? "error" : "warning",
    message,
    help: help.join("\n"),
    commands: null,
    related: relatedInformation.map(({ location, message }) => ({
      path: pathOf(location.uri),
      range: location.range,
      message,
    })),
    fixes,
  };
}
