/** Loads the packages that an app imports, each on first need. */

import type * as ReactTypes from "react";
import type * as ReactDomTypes from "react-dom";
import type * as ClientTypes from "react-dom/client";

export const KIT = "kit:";

export type Exports = Record<string, unknown>;

const loaded = new Map<string, Exports>();

async function loadOne(target: string): Promise<void> {
  const chunk = (await import(`/kit/${target.slice(KIT.length)}.js`)) as { default: Exports };
  loaded.set(target, Object.defineProperty({ ...chunk.default }, "__esModule", { value: true }));
}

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
