// Joins the parts of the studio.

import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { keymap } from "@codemirror/view";
import { byId, dialogById } from "../page/dom.js";
import { Assistance } from "./editor/assistance.js";
import { FileManager } from "./file-manager.js";
import { GuidePane } from "./panes/guide.js";
import { ProjectManager } from "./project-manager.js";
import { extensionOf, isRon, MAIN_FILE } from "./project/paths.js";
import { wireDialogs } from "./ui/dialogs.js";
import { showPane, wireLayout } from "./ui/layout.js";
import { tell } from "./ui/notices.js";
import { wireSettings } from "./ui/settings.js";
import { onDrop } from "./ui/transfer.js";
import { say } from "./ui/words.js";
import { Workspace } from "./workspace.js";

wireSettings(() => {
  projects.reopen();
  guide.reword();
});
wireDialogs();
wireLayout();

const workspace = new Workspace();
const { editor, game, client } = workspace;
const assistance = new Assistance(editor, client, workspace);
const [projects, files] = [new ProjectManager(workspace), new FileManager(workspace)];
const guide = new GuidePane(client, (name, text) => projects.create(name, new Map([[MAIN_FILE, text]])));

game.onLeave = () => workspace.focusEditor();
editor.extensions = [
  assistance.extensions,
  keymap.of([{ key: "Mod-.", run: () => (workspace.offerFixes(), true) }]),
];

const editorTools = {
  undo: () => undo(editor.view),
  redo: () => redo(editor.view),
  find: () => openSearchPanel(editor.view),
  explain: () => assistance.explain(),
  definition: () => assistance.goToDefinition(),
  rename: () => assistance.rename(),
};
for (const [id, act] of Object.entries(editorTools)) {
  byId(id).onclick = () => {
    workspace.focusEditor();
    act();
  };
}
byId("restart").onclick = () => game.play([]);
byId("trace").onclick = () => game.enter("trace");
byId("state").onclick = () => game.enter("state");
byId("open-settings").onclick = () => dialogById("settings").showModal();

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape") byId("notice").replaceChildren();
  if (!(event.ctrlKey || event.metaKey)) return;
  if (event.key === "Enter" && !document.querySelector("dialog[open]")) {
    showPane("game");
    game.focus();
  } else if (event.key === "s") {
    // The browser would offer to save the studio itself, without the author's work.
    tell(byId("unstored").hidden ? say("AlwaysStored") : say("Unstored"));
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("keydown", onKey, { capture: true });

onDrop((dropped, event) => {
  if (dropped.some(({ name }) => isRon(name) || extensionOf(name) === "zip")) return projects.import(dropped);
  const isOnText =
    event.target instanceof Node && editor.view.contentDOM.contains(event.target) && isRon(editor.path);
  if (dropped.length > 0) files.add(dropped, isOnText ? editor.view.posAtCoords(event) : null);
});

await projects.start();
byId("app").hidden = false;
editor.view.focus();
