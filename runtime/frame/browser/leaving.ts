/** What leaves the app, each by way of the designer: links, downloads and copied text. */

import { clipped, send } from "../channel";
import { files } from "./artifacts";
import { go } from "./routes";

const LONGEST_COPY = 5_000_000;
const nativeClick = HTMLElement.prototype.click;

/** A download link works only within an origin, and the app's own files are outside its opaque one. */
async function downloadOwn(link: HTMLAnchorElement): Promise<void> {
  const href = URL.createObjectURL(await (await fetch(link.getAttribute("href") ?? "")).blob());
  const download = link.download || decodeURIComponent(link.pathname.split("/").pop() ?? "");
  nativeClick.call(Object.assign(document.createElement("a"), { href, download }));
}

function follow(event: Event): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const href = link?.getAttribute("href");
  if (!link || typeof href !== "string" || event.defaultPrevented || href.startsWith("#")) return;
  const downloads = link.hasAttribute("download");
  if (downloads && /^(blob|data):/.test(href)) return;
  event.preventDefault();
  if (downloads && !/^(https?:)?\/\//.test(href)) downloadOwn(link).catch(console.error);
  else go(href);
}

function copy(text: string): void {
  send({ type: "copy", text: clipped(String(text), LONGEST_COPY) });
}

export function installLeaving(): void {
  addEventListener("click", follow);
  // An app that stops a click from spreading has not cancelled it.
  addEventListener("click", (event) => {
    event.stopPropagation = () => {
      Event.prototype.stopPropagation.call(event);
      queueMicrotask(() => follow(event));
    };
  }, true);
  HTMLAnchorElement.prototype.click = function (this: HTMLAnchorElement) {
    if (!this.isConnected) this.addEventListener("click", follow, { once: true });
    nativeClick.call(this);
  };
  window.open = (to) => {
    if (to) go(to);
    return null;
  };
  const refuse = (): Promise<never> => Promise.reject(new DOMException("Apps cannot read the clipboard.", "NotAllowedError"));
  const clipboard = {
    writeText: async (text: string) => copy(text),
    write: async ([item]: ClipboardItem[]) => copy((await (await item?.getType("text/plain"))?.text()) ?? ""),
    readText: refuse,
    read: refuse,
  };
  Object.defineProperty(navigator, "clipboard", { value: clipboard });
  Object.assign(window, { fs: files });
}
