/**
 * Paths for routers. An opaque origin may not change its path, so the address is kept in the history's state.
 * The compiler points `location` at `$location`, and `document.defaultView` at `$window`.
 */

const ORIGIN = "http://localhost";
const PARTS = ["href", "origin", "protocol", "host", "hostname", "port", "pathname", "search", "hash"] as const;

interface Entry {
  address: string;
  state: unknown;
}

const native = { push: history.pushState.bind(history), replace: history.replaceState.bind(history) };
const entry = Object.getOwnPropertyDescriptor(History.prototype, "state")?.get?.bind(history) as () => Entry | null;
let address = new URL(ORIGIN);
let leave: (url: string) => void;
let shown = false;

/** An export has an address bar, so there a path shows after `#!`, where it needs no help from a server. */
function fragmentFor({ pathname, search, hash }: URL): string | undefined {
  if (shown && (pathname !== "/" || search)) return `#!${pathname}${search}${hash}`;
  return hash || (location.hash && "#") || undefined;
}

function fromFragment(): URL {
  return new URL(location.hash.replace(/^#!\/+/, "/") || "/", address);
}

function record(how: "push" | "replace", state: unknown, to?: string | URL | null): void {
  const next = new URL(to ?? address, address);
  native[how]({ address: next.href, state } satisfies Entry, "", fragmentFor(next));
  address = next;
}

/** Follow a link: within the app by a history entry, and beyond it by asking the designer. */
export function go(to: string | URL, how: "push" | "replace" = "push"): void {
  const next = URL.parse(String(to).replace(location.href.split("#")[0] ?? "", "/").replace(/^maquette:\/\/app/, ""), address);
  if (!next) return;
  if (next.origin !== ORIGIN) return leave(next.href);
  if (next.hash && next.pathname === address.pathname && next.search === address.search) {
    location.hash = address.hash = next.hash;
    return;
  }
  record(how, null, next);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function installRoutes(onLeaving: (url: string) => void, inAddressBar = false): void {
  [leave, shown] = [onLeaving, inAddressBar];
  if (shown) address = fromFragment();
  history.pushState = (state, _, to) => record("push", state, to);
  history.replaceState = (state, _, to) => record("replace", state, to);
  Object.defineProperty(history, "state", { get: () => entry()?.state ?? null });
  addEventListener("popstate", (event) => {
    if (!event.isTrusted) return;
    // An entry that the browser made, for an anchor, has no state: only its fragment differs.
    const known = entry()?.address;
    address = known ? new URL(known) : fromFragment();
    // Later, so that the browser has scrolled to the anchor first.
    if (shown && !known) setTimeout(() => record("replace", null));
    Object.defineProperty(event, "state", { value: history.state });
  });
  native.replace({ address: address.href, state: null } satisfies Entry, "");

  const virtual = {
    assign: (to: string) => go(to),
    replace: (to: string) => go(to, "replace"),
    reload: () => location.reload(),
    toString: () => address.href,
  };
  for (const part of PARTS) {
    const set = (value: string): void => {
      if (part === "hash") location.hash = address.hash = value;
      else go(part === "href" ? value : Object.assign(new URL(address), { [part]: value }));
    };
    Object.defineProperty(virtual, part, { get: () => address[part], set, enumerable: true });
  }
  const view = new Proxy({}, {
    get(_, name) {
      const value: unknown = name === "location" ? virtual : Reflect.get(window, name);
      return typeof value === "function" && !value.prototype ? value.bind(window) : value;
    },
    set: (_, name, value) => Reflect.set(window, name, value),
    has: (_, name) => name in window,
  });
  Object.defineProperties(window, { $location: { get: () => virtual, set: go }, $window: { value: view } });
}
