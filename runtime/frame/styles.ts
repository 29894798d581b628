/** Runs Tailwind in the page, over the classes in the app's code and those that turn up in its DOM. */

import { compile } from "tailwindcss";
import tailwind from "tailwindcss/index.css";
import type { Styles } from "../messages.gen";
import base from "./base.css";

const STRING = /"((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)'/g;
const LIKE_A_CLASS = /^[-!@*[a-z0-9][!-~]{1,200}$/;

const element = document.head.appendChild(document.createElement("style"));
const classes = new Set<string>();
let fresh: string[] = [];
let compiler: Awaited<ReturnType<typeof compile>> | undefined;
let css = "";

function note(name: string): void {
  if (classes.has(name)) return;
  classes.add(name);
  fresh.push(name);
}

export function setCss(finished: string): void {
  if (finished !== css) element.textContent = css = finished;
}

export function currentCss(): string {
  return css;
}

/** Find classes in compiled code, so that they exist before the app first measures itself. */
export function scan(code: string): void {
  for (const [, double, single] of code.matchAll(STRING)) {
    for (const word of (double ?? single ?? "").split(/\s|\\[nt]/)) if (LIKE_A_CLASS.test(word)) note(word);
  }
}

export async function useSheets({ sheets, order }: Styles): Promise<void> {
  const imports = order.map((path) => `@import "${path}";`).join("\n");
  compiler = await compile(`${tailwind}\n${base}\n${imports}`, {
    loadStylesheet: async (path) => ({ path, base: "", content: sheets[path] ?? "" }),
  });
  setCss(compiler.build([...classes]));
  fresh = [];
}

export function flush(): void {
  if (!compiler || !fresh.length) return;
  setCss(compiler.build(fresh));
  fresh = [];
}

new MutationObserver((records) => {
  if (!compiler) return;
  for (const { type, target, addedNodes } of records) {
    if (type === "attributes") (target as Element).classList.forEach(note);
    for (const node of addedNodes) {
      if (node instanceof Element) for (const each of [node, ...node.querySelectorAll("[class]")]) each.classList.forEach(note);
    }
  }
  flush();
}).observe(document.documentElement, { subtree: true, childList: true, attributeFilter: ["class"] });
