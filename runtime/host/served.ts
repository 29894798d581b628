/** The host page in an ordinary browser, where Python is at the other end of an HTTP connection. */

import type { FromFrame, ToFrame } from "../messages.gen";
import { relay } from "./relay";

const LONGEST_PARTING = 60_000;
const notice = document.getElementById("notice") as HTMLElement;
const dark = matchMedia("(prefers-color-scheme: dark)");
const waiting: string[] = [];
let frame = "";
let posting = false;

function say(words: string): void {
  notice.textContent = words;
  notice.hidden = !words;
}

/** One request at a time, so that writes arrive in order. */
async function post(parting = false): Promise<void> {
  if ((posting && !parting) || !waiting.length) return;
  posting = true;
  const body = waiting.splice(0).join("\n");
  const sent = await fetch(frame, { method: "POST", body, keepalive: body.length < LONGEST_PARTING / 4 || parting }).catch(() => undefined);
  if (!sent?.ok) say("Maquette did not answer, so the last change was not saved.");
  posting = false;
  await post();
}

relay((receive) => {
  const events = new EventSource("events");
  const theme = (): void => receive(JSON.stringify({ type: "theme", dark: dark.matches } satisfies ToFrame));
  events.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data as string) as ToFrame;
    if (message.type === "mount") frame = message.url.split("/")[1] ?? "";
    if (message.type === "theme") theme();
    else receive(data as string);
  });
  events.addEventListener("open", () => say(""));
  events.addEventListener("error", () => say("This app is not being served any more. Changes are not saved."));
  dark.addEventListener("change", theme);
  return (text) => {
    const message = JSON.parse(text) as FromFrame;
    if (message.type === "copy") return void navigator.clipboard.writeText(String(message.text));
    if (message.type === "crashed") say(`The app hit an error. ${String(message.message).slice(0, 200)}`);
    if (message.type === "open-link") {
      const url = /^(https?:\/\/|mailto:|tel:)/.test(message.url) && URL.parse(message.url);
      if (url && !url.username && confirm(`The app wants to open ${url.href}`)) open(url, "_blank", "noopener,noreferrer");
      return;
    }
    waiting.push(text);
    void post();
  };
});

addEventListener("pagehide", () => void post(true));
notice.addEventListener("click", () => say(""));
