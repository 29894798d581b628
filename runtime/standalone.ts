/** Goes into an export, and stands in for what the host gives an app. */

import { redirectLoads } from "./frame/browser/addresses";
import { artifactStorage, files } from "./frame/browser/artifacts";
import { replaceFailed } from "./frame/browser/pictures";
import { go, installRoutes } from "./frame/browser/routes";

const { addresses, routes, absent } = EXPORTED;

function exported(address: string): string | undefined {
  if (/^(\w+:|\/\/|#)/.test(address)) return undefined;
  const [rooted = "", fragment] = address.replace(/^\.?\/?/, "/").split("#");
  const path = rooted.split("?")[0] ?? "";
  const isPlaceholder = /^\/api\/placeholder|\/placeholder[\w-]*\.\w+$/.test(path);
  const decoded = new URLSearchParams(`path=${path.replaceAll(/[+&]/g, encodeURIComponent)}`).get("path") ?? path;
  const number = addresses[rooted] ?? addresses[decoded.normalize()] ?? (isPlaceholder ? addresses["/api/placeholder"] : undefined);
  return number === undefined ? undefined : `${EXPORTED.files[number]}${fragment ? `#${fragment}` : ""}`;
}

if (EXPORTED.files.length) {
  redirectLoads(exported);
  const nativeFetch = fetch.bind(window);
  window.fetch = (input, options) => nativeFetch((typeof input === "string" && exported(input)) || input, options);
}

function failed({ target }: Event): void {
  if (target instanceof HTMLImageElement && /^(?!data:|blob:)./.test(target.getAttribute("src") ?? "")) replaceFailed(target, () => absent);
}
addEventListener("error", failed, true);

if (routes) {
  installRoutes((url) => void open(url, "_blank", "noopener"), true);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a:not([download])") : null;
    const href = link?.getAttribute("href");
    if (!href || event.defaultPrevented || /^(\w+:|\/\/|#)/.test(href)) return;
    event.preventDefault();
    go(href);
  });
}

const complete = (): Promise<never> => Promise.reject(new Error("The model can be asked only in Maquette."));
Object.assign(window, { storage: artifactStorage(localStorage), fs: files, claude: { complete } });

const dark = matchMedia("(prefers-color-scheme: dark)");
function followTheme(): void {
  document.documentElement.toggleAttribute("data-window-dark", dark.matches);
  document.documentElement.classList.toggle("dark", dark.matches);
}
dark.addEventListener("change", followTheme);
followTheme();
