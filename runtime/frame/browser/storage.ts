/** localStorage, sessionStorage and `window.storage`, which an opaque origin lacks. Python keeps what is in them. */

import type { Restore, Stored } from "../../messages.gen";
import { send } from "../channel";
import { artifactStorage } from "./artifacts";

const GATHER_MS = 25;
/** What the window can take in without falling behind. */
const CHARACTERS_A_MS = 10_000;
const later = setTimeout.bind(window);
// As JSON, any string survives the journey, even one that is not valid Unicode.
const { stringify: pack, parse: unpack } = JSON;
const pending = new Map<Stored["area"], Stored>();
const setters = new Map<Stored["area"], (key: string, value: string | null) => void>();
let waiting = false;

function flush(): void {
  const values = [...pending.values()].flatMap(({ items }) => Object.entries(items).flat());
  const size = values.reduce((sum, text) => sum + (text?.length ?? 0), 0);
  for (const change of pending.values()) send(change);
  waiting = pending.size > 0;
  pending.clear();
  if (waiting) later(flush, GATHER_MS + size / CHARACTERS_A_MS);
}

function changeTo(area: Stored["area"]): Stored {
  if (!waiting) queueMicrotask(flush);
  waiting = true;
  return pending.get(area) ?? (pending.set(area, { type: "stored", area, cleared: false, items: {} }).get(area) as Stored);
}

function storageFor(area: Stored["area"], { areas, quota }: Restore): Storage {
  const items = new Map(Object.entries(areas[area]));
  const weight = (key: string, value = items.get(key)): number => (value === undefined ? 0 : key.length + value.length);
  const keys = (): string[] => [...items.keys()].map((key) => unpack(key) as string);
  let used = [...items.keys()].reduce((sum, key) => sum + weight(key), 0);
  setters.set(area, (key, value) => {
    used += (value === null ? 0 : weight(key, value)) - weight(key);
    if (value === null) items.delete(key);
    else items.set(key, value);
  });
  const storage = {
    get length() {
      return items.size;
    },
    key: (index: number) => keys()[index] ?? null,
    getItem: (name: string) => unpack(items.get(pack(String(name))) ?? "null") as string | null,
    setItem(name: string, text: unknown) {
      const [key, value] = [pack(String(name)), pack(String(text))];
      const total = used - weight(key) + weight(key, value);
      if (total > quota) throw new DOMException(`Storing “${name}” would pass the app's quota.`, "QuotaExceededError");
      used = total;
      items.set(key, (changeTo(area).items[key] = value));
    },
    removeItem(name: string) {
      const key = pack(String(name));
      used -= weight(key);
      if (items.delete(key)) changeTo(area).items[key] = null;
    },
    clear() {
      used = 0;
      items.clear();
      Object.assign(changeTo(area), { cleared: true, items: {} });
    },
  };
  const stored = (name: string | symbol): string | undefined => (typeof name === "string" && storage.getItem(name)) || undefined;
  return new Proxy(storage, {
    get: (_, name) => (name in storage ? Reflect.get(storage, name) : stored(name)),
    set: (_, name, value) => (storage.setItem(String(name), value), true),
    has: (_, name) => name in storage || items.has(pack(String(name))),
    deleteProperty: (_, name) => (storage.removeItem(String(name)), true),
    ownKeys: keys,
    getOwnPropertyDescriptor: (_, name) =>
      items.has(pack(String(name))) ? { value: stored(name) ?? "", enumerable: true, configurable: true, writable: true } : undefined,
  });
}

/** What another window of the same app has written. */
export function changedElsewhere({ area, items }: Stored): void {
  for (const [key, value] of Object.entries(items)) {
    if (Object.hasOwn(pending.get(area)?.items ?? {}, key)) continue; // this frame's is newer
    setters.get(area)?.(key, value);
    if (area === "local") dispatchEvent(new StorageEvent("storage", { key: unpack(key), newValue: unpack(value ?? "null") }));
  }
}

export function installStorage(restore: Restore): void {
  Object.defineProperties(window, {
    localStorage: { value: storageFor("local", restore), configurable: true },
    sessionStorage: { value: storageFor("session", restore), configurable: true },
    storage: { value: artifactStorage(storageFor("window", restore)), configurable: true, writable: true },
  });
  // Reading a cookie throws in an opaque origin. These last as long as the page.
  const cookies = new Map<string, string>();
  Object.defineProperty(document, "cookie", {
    get: () => [...cookies.values()].join("; "),
    set(text: string) {
      const [pair = ""] = text.split(";");
      const name = pair.split("=")[0]?.trim() ?? "";
      if (/max-age=(0|-)|expires=[^;]*1970/i.test(text)) cookies.delete(name);
      else cookies.set(name, pair.trim());
    },
  });
  addEventListener("beforeunload", flush);
  addEventListener("pagehide", flush);
}
