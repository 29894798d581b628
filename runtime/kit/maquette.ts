/** The SDK: what an app can ask of Maquette. */

import { type Dispatch, type SetStateAction, useCallback, useMemo, useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

function parsed<T>(text: string | null, otherwise: T): T {
  try {
    return text === null ? otherwise : (JSON.parse(text) as T);
  } catch {
    return text as T; // plain text, which some other code stored
  }
}

/** Like `useState`, but the value is still there next time, and is the same wherever the key is used. */
export function useStored<T>(key: string, initial: T | (() => T)): [T, Dispatch<SetStateAction<T>>] {
  // Not state, so that an edit to the initial value shows at once while nothing is stored.
  const first = useMemo(() => (typeof initial === "function" ? (initial as () => T)() : initial), [key]);
  const text = useSyncExternalStore(subscribe, () => localStorage.getItem(key));
  const value = useMemo(() => parsed(text, first), [text, first]);
  const set = useCallback(
    (next: SetStateAction<T>) => {
      const wanted = typeof next === "function" ? (next as (now: T) => T)(parsed(localStorage.getItem(key), first)) : next;
      if (wanted === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(wanted));
      for (const listener of listeners) listener();
    },
    [key, first],
  );
  return [value, set];
}

/**
 * Declares an API key, and gives a placeholder to put in a `fetch`'s headers or query. Maquette swaps in the value on
 * the way to one of `hosts`, so the app never has it. Write the name and the hosts out in full.
 */
export function secret(name: string, _options: { description: string; hosts: string[] }): string {
  return `maquette-secret.${name}.placeholder`;
}

export const ai = {
  /** Asks the designer's model. They must allow it first, and the calls in a day are capped. */
  complete(prompt: string): Promise<string> {
    return (window as unknown as { claude: { complete(prompt: string): Promise<string> } }).claude.complete(prompt);
  },
};
