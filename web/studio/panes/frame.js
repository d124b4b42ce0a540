// What runs inside the game's frame, in place of the script that would start its worker.

/** It is started from its own source, so it may use nothing outside itself. */
function connect() {
  const { port1, port2 } = new MessageChannel();
  window.engineWorker = /** @type {any} */ (port1);
  window.studio = {
    attach(game) {
      addEventListener("message", ({ source, data }) => {
        if (source !== parent) return;
        if (data.kind === "replay") game.retell();
        else if (data.kind === "enter") game.enter(data.line, data.line);
        else document.getElementById("line")?.focus();
      });
      parent.postMessage("ready", "*", [port2]);
    },
  };
  /** @param {KeyboardEvent} event */
  const leave = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    parent.postMessage("leave", "*");
  };
  addEventListener("keydown", leave, { capture: true });
}

export const FRAME_SCRIPT = `(${connect})()`;
