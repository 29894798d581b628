/** Loads the packages that an app imports, each on first need. */

import type * as ReactTypes from "react";
import type * as ReactDomTypes from "react-dom";
import type * as ClientTypes from "react-dom/client";

export const KIT = "kit:";

export type Exports = Record<string, unknown>;

const loaded = new Map<string, Exports>();

async function loadOne(target: string): Promise<void> {
  const [name, member] = target.slice(KIT.length).split("#");
  const { default: all } = (await import(`/kit/preview/${name}.js`)) as { default: Exports };
  const exports = member ? { ...all, default: all[member] } : { ...all };
  loaded.set(target, Object.defineProperty(exports, "__esModule", { value: true }));
}

// Where it finds this, React times every component for a profiler that nobody here can open.
Reflect.deleteProperty(console, "timeStamp");

export async function loadKit(targets: Iterable<string>): Promise<void> {
  const wanted = new Set([`${KIT}react`, `${KIT}react-dom`, `${KIT}react-dom/client`, ...targets]);
  await Promise.all([...wanted].filter((target) => target.startsWith(KIT) && !loaded.has(target)).map(loadOne));
}

export function fromKit(target: string): Exports | undefined {
  return loaded.get(target);
}

export function react(): typeof ReactTypes & typeof ReactDomTypes & typeof ClientTypes {
  return Object.assign({}, ...["react", "react-dom", "react-dom/client"].map((name) => loaded.get(KIT + name)));
}
