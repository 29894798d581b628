/** `fetch` by way of Python, which alone has a network, and alone knows the secrets. */

import type { Chunk, End, Fetch, Head, Restore } from "../../messages.gen";
import { send } from "../channel";
import { redirectLoads } from "./addresses";

interface Open {
  answer(head: Head): void;
  fail(error: unknown): void;
  body: ReadableStreamDefaultController<Uint8Array>;
}

const MODEL_URL = "maquette:model";
const LONGEST_BODY = 10_000_000;
const WITHOUT_BODY = new Set([204, 205, 304]);
const nativeFetch = fetch.bind(window);
const open = new Map<number, Open>();
// A reply to an earlier frame must not be taken for one to this frame.
let count = Math.floor(Math.random() * 2 ** 40);

function encoded(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8_192) text += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 8_192));
  return btoa(text);
}

async function throughHost(url: string, request: Request): Promise<Response> {
  const bytes = new Uint8Array(await request.arrayBuffer());
  if (bytes.length > LONGEST_BODY) throw new TypeError(`Failed to fetch: a request's body can have ${LONGEST_BODY / 1e6} MB.`);
  request.signal.throwIfAborted();
  const id = ++count;
  return new Promise((resolve, reject) => {
    const abort = (): void => void (open.delete(id) && send({ type: "abort", id }));
    const stream = new ReadableStream<Uint8Array>({
      start(body) {
        const answer = ({ status, url: from, headers }: Head): void => {
          const response = new Response(WITHOUT_BODY.has(status) ? null : stream, { status, headers });
          resolve(Object.defineProperties(response, { url: { value: from }, redirected: { value: from !== url } }));
        };
        open.set(id, { answer, body, fail: (error) => (abort(), reject(error), body.error(error)) });
      },
      cancel: abort,
    });
    request.signal.addEventListener("abort", () => open.get(id)?.fail(request.signal.reason));
    send({ type: "fetch", id, url, method: request.method.toUpperCase(), headers: [...request.headers], body: encoded(bytes) } satisfies Fetch);
  });
}

export function receive(message: Head | Chunk | End): void {
  const request = open.get(message.id);
  try {
    if (message.type === "head") return request?.answer(message);
    if (message.type === "chunk") return request?.body.enqueue(Uint8Array.from(atob(message.data), (byte) => byte.charCodeAt(0)));
    if (message.error !== null) throw new TypeError(`Failed to fetch: ${message.error}`);
    open.delete(message.id);
    request?.body.close();
  } catch (error) {
    request?.fail(error);
  }
}

/** With a `root`, the frame is in someone else's browser, and its own files are under that path. */
export function installNetwork({ hosts, root }: Restore): void {
  window.fetch = async (input, options) => {
    const address = input instanceof Request ? input.url : String(input);
    if (/^(https?:)?\/\//i.test(address)) {
      const url = new URL(address, "https://unknown").href;
      return throughHost(url, new Request(input instanceof Request ? input : url, options));
    }
    return root && !/^\w+:/.test(address) ? throughHost(address.replace(root, "").replace(/^\.?\/?/, "/"), new Request(location.href)) : nativeFetch(input, options);
  };
  const complete = async (prompt: unknown): Promise<string> =>
    (await throughHost(MODEL_URL, new Request("https://model", { method: "POST", body: String(prompt) }))).text();
  Object.assign(window, { claude: { complete } });
  if (!hosts.length && !root) return;
  redirectLoads((address) => {
    const url = /^(https?:)?\/\//i.test(address) && URL.parse(address, "https://unknown");
    if (url) return hosts.includes(url.host) ? `${root}/.net/${url.protocol.slice(0, -1)}/${url.host}${url.pathname}${url.search}` : undefined;
    return root && address.startsWith("/") && !address.startsWith(root) ? root + address : undefined;
  });
}
