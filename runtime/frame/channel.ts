/** The frame's one line to the outside. */

import type { FromFrame, ToFrame } from "../messages.gen";

const LONGEST_TEXT = 19_000;

const { port1: port, port2: farEnd } = new MessageChannel();
// Taken now, before app code can replace them.
const post = port.postMessage.bind(port);
const stringify = JSON.stringify;

export function send(message: FromFrame): void {
  post(stringify(message));
}

/** Text that Python's schema accepts. */
export function clipped(text: string, most = LONGEST_TEXT): string {
  return (text.length > most ? `${text.slice(0, most)}…` : text).toWellFormed();
}

export function open(receive: (message: ToFrame) => void): void {
  port.addEventListener("message", (event) => receive(event.data as ToFrame));
  port.start();
  parent.postMessage("maquette-frame", "*", [farEnd]);
}
