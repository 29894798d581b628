import { useMemo, useSyncExternalStore } from "react";

function subscribe(listener: () => void): () => void {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

function go(method: "pushState" | "replaceState", href: string): void {
  if (new URL(href, location.href).origin !== location.origin) return location.assign(href);
  history[method](null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

const router = {
  push: (href: string) => go("pushState", href),
  replace: (href: string) => go("replaceState", href),
  back: () => history.back(),
  forward: () => history.forward(),
  // There is no server to ask.
  refresh: () => {},
  prefetch: (_href: string) => {},
};

export const useRouter = () => router;
export const usePathname = (): string => useSyncExternalStore(subscribe, () => location.pathname);
export const useParams = (): Record<string, string> => ({});
export const redirect = (href: string): void => queueMicrotask(() => router.replace(href));

export function useSearchParams(): URLSearchParams {
  const search = useSyncExternalStore(subscribe, () => location.search);
  return useMemo(() => new URLSearchParams(search), [search]);
}

export function notFound(): never {
  throw new Error("This page could not be found.");
}
