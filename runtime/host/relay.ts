/** The trusted page around an app: it makes the sandboxed frame, and relays text to and from Python. */

import { budget } from "../budget";
import type { Crashed, FromFrame, Mount, Navigated, Prepare, ToFrame } from "../messages.gen";

type Send = (text: string) => void;

const LONGEST_MESSAGE = 20_000_000;
const MOST_CHARACTERS = 100_000_000;

let frame: HTMLIFrameElement | undefined;
let port: MessagePort | undefined;
/** The last that was said to the frame of its purpose. */
let purpose: Prepare | Mount | undefined;
let build = "";
let toPython: Send;

/** `connect` takes the way to hear Python, and gives the way to speak to it. */
export function relay(connect: (receive: Send) => Send): void {
  toPython = connect((text) => {
    const message = JSON.parse(text) as ToFrame;
    if (message.type === "prepare" || message.type === "mount") {
      if (purpose?.type !== "prepare") makeFrame(message);
      purpose = message;
    }
    if (message.type === "load" || message.type === "load-bundle") build = message.build;
    if (message.type === "unmount") return unmount();
    // The frame's `prefers-color-scheme` follows the scheme of the page that embeds it.
    if (message.type === "theme") document.documentElement.style.colorScheme = message.dark ? "dark" : "light";
    port?.postMessage(message);
  });
}

function unmount(): void {
  port?.close();
  frame?.remove();
  frame = port = purpose = undefined;
}

function makeFrame(message: Prepare | Mount): void {
  unmount();
  const created = document.createElement("iframe");
  created.title = "The app";
  created.setAttribute("sandbox", message.sandbox);
  created.src = message.url;
  let loads = 0;
  created.addEventListener("load", () => {
    // A reload says hello again, a moment from now; any other page stays silent.
    if (++loads === 2) setTimeout(() => created === frame && navigated(false), 200);
  });
  frame = created;
  document.body.append(created);
}

function navigated(reloaded: boolean): void {
  unmount();
  toPython(JSON.stringify({ type: "navigated", reloaded } satisfies Navigated));
}

function flooded(): void {
  unmount();
  const message = "The app sent more than 100 MB in 20 s, and was closed.";
  toPython(JSON.stringify({ type: "crashed", build, message, stack: "" } satisfies Crashed));
}

addEventListener("message", (event) => {
  if (!frame || event.source !== frame.contentWindow || event.data !== "maquette-frame") return;
  if (port) return navigated(true);
  const [mayChatter, mayWork] = [budget(500), budget(2_000)];
  const hasRoom = budget(MOST_CHARACTERS, 20_000);
  port = event.ports[0];
  port?.addEventListener("message", ({ data }) => {
    if (typeof data !== "string" || data.length > LONGEST_MESSAGE) return;
    const message = JSON.parse(data) as FromFrame;
    // The frame slows its own writes down to what the window can take.
    if (message.type !== "stored" && !hasRoom(data.length)) return flooded();
    // A click or a key in the frame activates this page too, and app code cannot forge that.
    if (message.type === "copy" && !navigator.userActivation.isActive) return;
    // Whatever is dropped here is lost, so what only informs cannot crowd out a write or a heartbeat.
    if (/^(printed|blocked)$/.test(message.type) ? mayChatter() : mayWork()) toPython(JSON.stringify(message));
  });
  port?.start();
  port?.postMessage(purpose);
});
