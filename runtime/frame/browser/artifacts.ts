/** What Claude gives its artifacts, and apps from there expect. */

const { stringify: pack, parse: unpack } = JSON;

/** The asynchronous store that Claude's artifacts use. Here "shared" is only a second set of keys. */
export function artifactStorage(storage: Storage): object {
  const slot = (key: string, shared: boolean): string => `${shared ? "shared" : "own"}:${key}`;
  return {
    async get(key: string, shared = false) {
      const value = storage.getItem(slot(key, shared));
      return value === null ? null : { key, value: unpack(value) as unknown, shared };
    },
    async set(key: string, value: unknown, shared = false) {
      storage.setItem(slot(key, shared), pack(value ?? null));
      return { key, value, shared };
    },
    async delete(key: string, shared = false) {
      storage.removeItem(slot(key, shared));
      return { key, deleted: true, shared };
    },
    async list(prefix = "", shared = false) {
      const found = Object.keys(storage).filter((name) => name.startsWith(slot(prefix, shared)));
      return { keys: found.map((name) => name.slice(slot("", shared).length)), prefix, shared };
    },
  };
}

const readFile = async (path: string, options?: string | { encoding?: string }): Promise<string | Uint8Array> => {
  const response = await fetch(`/static/${path.replace(/^\.?\/?(static\/)?/, "")}`).catch(() => {
    throw new Error(`There is no file called ${path} under static/.`);
  });
  return (typeof options === "string" ? options : options?.encoding) ? response.text() : response.bytes();
};

export const files = { readFile };
