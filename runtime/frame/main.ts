/** What runs first inside the sandbox. App code arrives only after Python has accepted the hello. */

import type { ComponentType } from "react";
import type { Root } from "react-dom/client";
import type { Load, LoadBundle, Query, Styles } from "../messages.gen";
import * as styles from "../styles/page";
import { advance, freeze } from "./browser/frozen";
import { installLeaving } from "./browser/leaving";
import { installNetwork, receive } from "./browser/network";
import { followsFromBeingOffline, installOffline } from "./browser/offline";
import { installRoutes } from "./browser/routes";
import { changedElsewhere, installStorage } from "./browser/storage";
import { clipped, open, send } from "./channel";
import { describe, forwardConsole } from "./console";
import { fromKit, KIT, loadKit, react } from "./kit";
import { evaluate, identityOf, refreshComponents, update } from "./modules";
import { followClones } from "./sites";
import { showsSomething } from "./visible";

const LONGEST_PAGE_TEXT = 1_000_000;
const LONGEST_ANSWER = 1_900_000;
const ENTRANCE_MS = 2_000;
const LOOK_AGAIN_MS = 30;
const later = setTimeout.bind(window);
const nextFrame = requestAnimationFrame.bind(window);
const painted = (): Promise<void> => new Promise((resolve) => nextFrame(() => nextFrame(() => resolve())));

let build = "";
let isWanted = false;
let root: Root | undefined;
let mounted: unknown;
let loading = Promise.resolve();
let picker: typeof import("./pick/picker") | undefined;

function crash(error: unknown, moreStack = ""): void {
  const stack = `${error instanceof Error ? error.stack : ""}\n${moreStack}`;
  send({ type: "crashed", build, message: clipped(describe(error)), stack: clipped(stack) });
}

function reportOnceVisible(awaited: string, first = true): void {
  if (awaited !== build) return;
  if (showsSomething()) return send({ type: "rendered", build });
  if (first) send({ type: "blank", build });
  later(() => reportOnceVisible(awaited, false), LOOK_AGAIN_MS);
}

async function applyStyles(sheets: Styles | null, sources: string[]): Promise<boolean> {
  try {
    sources.forEach(styles.scan);
    if (sheets) {
      const tailwind = sheets.tailwind === 4 ? import("../styles/tailwind4") : import("../styles/tailwind3");
      await styles.start((await tailwind).engine, sheets);
    }
    styles.flush();
    return true;
  } catch (error) {
    send({ type: "styles-failed", build, message: clipped(error instanceof Error ? error.message : String(error)) });
    return false;
  }
}

function render(App: unknown, Router: unknown): void {
  const { createElement, createRoot, flushSync, isValidElement, captureOwnerStack } = react();
  if (typeof App !== "function" && (isValidElement(App) || !(App instanceof Object && "$$typeof" in App))) {
    throw new TypeError("The default export must be a React component, such as function App() {…}.");
  }
  root ??= createRoot(document.getElementById("root") as HTMLElement, {
    onUncaughtError: (error, { componentStack }) => crash(error, `${captureOwnerStack()}\n${componentStack}`),
  });
  const app = createElement(App as ComponentType);
  flushSync(() => root?.render(Router ? createElement(Router as ComponentType, null, app) : app));
}

/** Code is slow the first time that it runs, so Tailwind and React each do a little work that is thrown away. */
async function prepare(thoroughly: boolean): Promise<void> {
  const [{ engine }] = await Promise.all([import("../styles/tailwind3"), loadKit([`${KIT}react/jsx-dev-runtime`])]);
  if (isWanted || !thoroughly) return;
  await styles.prepare(engine);
  const { createElement, createRoot, flushSync } = react();
  const trial = createRoot(document.createElement("div"));
  flushSync(() => trial.render(createElement(() => createElement("p", { className: "" }, ""))));
  trial.unmount();
  if (!isWanted) await loadKit([`${KIT}lucide-react`]);
}

async function load(message: Load): Promise<void> {
  const modules = Object.values(message.modules);
  const kit = loadKit(modules.flatMap(({ imports }) => Object.values(imports)));
  if (!(await applyStyles(message.styles, modules.map(({ code }) => code)))) return;
  await kit;
  followClones(fromKit(`${KIT}react`) ?? {});
  picker?.tint(null);
  const App = update(message).default;
  refreshComponents();
  const Router = message.needs_router && fromKit(`${KIT}react-router-dom`)?.BrowserRouter;
  if (!root || identityOf(App) !== identityOf(mounted)) render((mounted = App), Router);
  // Classes that the render has just introduced are compiled in a microtask.
  await advance(ENTRANCE_MS);
  reportOnceVisible(message.build);
}

async function loadBundle(message: LoadBundle): Promise<void> {
  if (typeof message.style === "string") styles.show([message.style]);
  else if (!(await applyStyles(message.style, message.sources))) return;
  evaluate(message.script);
  reportOnceVisible(message.build);
}

async function reply(query: Query): Promise<void> {
  try {
    const { answer } = await import("./probe/answer");
    send({ type: "answered", text: clipped(await answer(query, later, painted), LONGEST_ANSWER), failed: false });
  } catch (error) {
    send({ type: "answered", text: clipped(error instanceof Error ? error.message : String(error), 500), failed: true });
  }
}

addEventListener("error", (event) => {
  // Chromium reports this harmless delay as an error.
  if (!event.message?.startsWith("ResizeObserver loop")) crash(event.error ?? event.message);
});
addEventListener("unhandledrejection", ({ reason }) => {
  if (followsFromBeingOffline(reason)) console.error("Not loaded:", reason);
  else crash(reason);
});
forwardConsole();
installRoutes((url) => send({ type: "open-link", url }));
installLeaving();
installOffline();

open((message) => {
  switch (message.type) {
    case "prepare":
      loading = prepare(message.thoroughly).catch(console.error);
      return;
    case "mount":
      isWanted = true;
      return send({ type: "hello", identity: { ...message.identity, runtime: RUNTIME_ID } });
    case "ping":
      return send({ type: "pong" });
    case "restore":
      installNetwork(message);
      return installStorage(message);
    case "stored":
      return changedElsewhere(message);
    case "head":
    case "chunk":
    case "end":
      return receive(message);
    case "theme":
      document.documentElement.toggleAttribute("data-window-dark", message.dark);
      return void document.documentElement.classList.toggle("dark", message.dark);
    case "inspect": {
      const text = clipped(document.body.innerText.trim(), LONGEST_PAGE_TEXT);
      return send({ type: "inspected", visible: showsSomething(), text, css: styles.currentCss() });
    }
    case "look":
    case "act":
    case "find":
    case "advance":
    case "audit":
    case "scroll":
    case "survey":
    case "describe-styles":
      return void reply(message);
    case "freeze":
      return freeze();
    case "hover":
    case "point":
    case "tint":
    case "list-layers":
      // In turn with loads, so that an answer is never about half of a swap.
      loading = loading.then(async () => (picker ??= await import("./pick/picker")).pick(message, build)).catch(console.error);
      return;
    case "load":
    case "load-bundle":
      loading = loading
        .then(() => {
          build = message.build;
          return message.type === "load" ? load(message) : loadBundle(message);
        })
        .catch(crash);
  }
});
