/** Lets an app carry on without what it wanted from the internet, and says what that was. */

import type { Blocked } from "../../messages.gen";
import { send } from "../channel";
import { replaceFailed } from "./pictures";

const KINDS: Record<string, Blocked["kind"]> = {
  img: "image",
  font: "font",
  style: "style sheet",
  script: "script",
  worker: "script",
  media: "media",
  frame: "page",
};
const PLACEHOLDER_HOSTS = /placehold|picsum\.photos|dummyimage|fakeimg|loremflickr|placekitten|pravatar/;
const AFTERMATH_MS = 250;
const reported = new Set<string>();
/** The address of each picture that a placeholder stands in for. */
export const brokenPictures = new WeakMap<Element, string>();
let failedAt = -Infinity;

function reportBlocked(kind: Blocked["kind"], address: string): void {
  const host = URL.parse(address, "https://unknown")?.host.slice(0, 255);
  if (!host || reported.has(kind + host) || (kind === "image" && PLACEHOLDER_HOSTS.test(host))) return;
  reported.add(kind + host);
  send({ type: "blocked", kind, host, needs: "host", reason: "" });
}

/** Whether a rejection is only the app hearing that a remote script, picture or font did not load. */
export function followsFromBeingOffline(reason: unknown): boolean {
  if (reason instanceof DOMException && reason.name === "NetworkError") return true;
  // The request is allowed, and only a check holds it back.
  if (reason instanceof TypeError && reason.message.startsWith("Failed to fetch: blocked. A check")) return true;
  if (reason instanceof Event) return reason.type === "error";
  if (reason instanceof TypeError && /dynamically imported module: https?:/.test(reason.message)) return true;
  return performance.now() - failedAt < AFTERMATH_MS && !(reason instanceof TypeError || reason instanceof ReferenceError);
}

function standIn(url: URL): string {
  const sized = PLACEHOLDER_HOSTS.test(url.host) ? /\/(\d{2,4})(?:[x/](\d{2,4}))?/.exec(url.pathname) : null;
  const asked = (...names: string[]): string | undefined => names.map((name) => url.searchParams.get(name)).find((value) => value && /^\d+$/.test(value)) ?? undefined;
  const width = sized?.[1] ?? asked("w", "width", "size") ?? "400";
  const height = sized?.[2] ?? asked("h", "height", "size") ?? (sized ? width : String(Math.round(Number(width) * 0.75)));
  return `/api/placeholder/${width}/${height}?text=${encodeURIComponent(url.searchParams.get("text") ?? "")}`;
}

function failed(event: Event): void {
  const element = event.target;
  const address = element instanceof Element && (element.getAttribute("src") ?? element.getAttribute("href"));
  const url = address && !/^(data:|blob:|(\/[\w-]+)?\/api\/placeholder)/.test(address) && URL.parse(address, "https://draft");
  if (!url) return;
  const remote = url.host !== "draft" || url.pathname.includes("/.net/");
  if (!(element instanceof HTMLImageElement)) return void (remote && (failedAt = performance.now()));
  if (!remote) console.warn(`The picture ${address} is not under static/, or cannot be read.`);
  if (PLACEHOLDER_HOSTS.test(url.host)) event.stopImmediatePropagation();
  replaceFailed(element, () => {
    if (!PLACEHOLDER_HOSTS.test(url.host)) brokenPictures.set(element, address);
    return standIn(url);
  });
}

export function installOffline(): void {
  addEventListener("securitypolicyviolation", ({ effectiveDirective, blockedURI }) => {
    if (/^(https?|wss?):/.test(blockedURI)) reportBlocked(KINDS[effectiveDirective.split("-")[0] ?? ""] ?? "request", blockedURI);
  });
  addEventListener("error", failed, true);
}
