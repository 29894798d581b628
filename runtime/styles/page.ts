/** Keeps the page's CSS in step with the classes in the app's code, and with those that turn up in its DOM. */

import type { Styles } from "../messages.gen";
import type { Compiler, Engine, Section } from "./engine";
import { remoteImports } from "./sheets";

const STRING = /"((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)'/g;
const LIKE_A_CLASS = /^[-!@*[a-z0-9]\S{1,200}$/;

// Made now, so that whatever the app adds to the head comes after.
const elements = Array.from({ length: 4 }, () => document.head.appendChild(document.createElement("style")));
for (const element of elements) element.dataset.maquette = "";
// Tailwind keeps the base rules for the dark only if it has met that class, and a bundle is made in the light.
const classes = new Set(["dark"]);
const fresh: string[] = [];
let compiler: Compiler | undefined;
let prepared: { styles: string; compile: Compiler } | undefined;
let shown: Section[] = [];

function note(name: string): void {
  if (classes.has(name)) return;
  classes.add(name);
  fresh.push(name);
}

/** Inserting only the new rules spares the browser a restyle of the whole page. */
function insertRules(sheet: CSSStyleSheet, before: string[], after: string[]): void {
  let kept = 0;
  for (const [index, rule] of after.entries()) {
    if (rule === before[kept]) {
      kept++;
      continue;
    }
    try {
      sheet.insertRule(rule, index);
    } catch {
      sheet.insertRule("@media not all {}", index); // holds the place of a rule for another browser
    }
  }
  while (sheet.cssRules.length > after.length) sheet.deleteRule(after.length);
}

export function show(sections: Section[]): void {
  for (const [index, element] of elements.entries()) {
    const [before = "", after = ""] = [shown[index], sections[index]];
    if (typeof after === "string") {
      if (after !== before) element.textContent = after;
    } else if (element.sheet) {
      insertRules(element.sheet, typeof before === "string" ? [] : before, after);
    }
  }
  shown = sections;
}

/** Whether a sheet is one of the app's own, which win over Tailwind's utilities. */
export function isOwnSheet({ ownerNode }: CSSStyleSheet): boolean {
  return ownerNode === elements[2] || !elements.includes(ownerNode as HTMLStyleElement);
}

export function currentCss(): string {
  return shown.flat().join("\n");
}

/** Find classes in compiled code, so that they exist before the app first measures itself. */
export function scan(code: string): void {
  const seen = new Set<string>();
  for (const [, double, single] of code.matchAll(STRING)) {
    const text = double ?? single ?? "";
    if (seen.has(text)) continue;
    seen.add(text);
    for (const word of text.split(/\s|\\[nt]/)) {
      // A string may itself hold JSON or markup.
      for (const each of word.includes('"') ? [word, ...word.split(/\\?"/)] : [word]) if (LIKE_A_CLASS.test(each)) note(each);
    }
  }
}

export async function prepare(engine: Engine): Promise<void> {
  const plain: Styles = { tailwind: 3, adapts: false, config: null, sheets: {}, order: [], remote: [] };
  (await engine(plain))(["flex", "p-[1px]", "text-sm", "md:hover:bg-black/50", "plain"]);
  prepared = { styles: JSON.stringify(plain), compile: await engine(plain) };
}

export async function start(engine: Engine, styles: Styles): Promise<void> {
  const compile = prepared?.styles === JSON.stringify(styles) ? prepared.compile : await engine(styles);
  prepared = undefined;
  compiler = (names) => compile(names).map((section, index) => (index ? section : remoteImports(styles) + String(section)));
  fresh.length = 0;
  show(compiler([...classes]));
}

export function flush(): void {
  if (compiler && fresh.length) show(compiler(fresh.splice(0)));
}

new MutationObserver((records) => {
  for (const { type, target, addedNodes } of records) {
    if (type === "attributes") (target as Element).classList.forEach(note);
    for (const node of addedNodes) {
      if (!(node instanceof Element)) continue;
      for (const each of [node, ...node.querySelectorAll("[class]")]) each.classList.forEach(note);
    }
  }
  flush();
}).observe(document.documentElement, { subtree: true, childList: true, attributeFilter: ["class"] });
