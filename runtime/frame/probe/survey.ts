/** Readies a page for its picture, and lists how each element looks. */

import type { Scrolled, Site, Surveyed, Thing } from "../../messages.gen";
import { advance, endAnimations } from "../browser/frozen";
import { boxOf, keyOf, readTree } from "../pick/tree";

const MOST_THINGS = 2_500;
// As computed, not as laid out: a width of `auto` stays `auto` when a neighbour grows.
const LOOKS = `color background-color background-image font-size font-weight font-family font-style line-height letter-spacing
  text-align text-transform text-decoration-line padding-top padding-right padding-bottom padding-left margin-top margin-right
  margin-bottom margin-left border-top-width border-bottom-width border-left-width border-top-color border-top-left-radius
  box-shadow opacity display flex-direction justify-content align-items row-gap column-gap grid-template-columns max-width
  width height fill stroke filter`.split(/\s+/);

export async function scroll(to: number, settle: () => Promise<void>): Promise<Scrolled> {
  (document.activeElement as HTMLElement | null)?.blur?.();
  scrollTo({ top: to, behavior: "instant" });
  await settle();
  await document.fonts.ready;
  await advance(to ? 1_000 : 0);
  endAnimations();
  // A header that follows the scroll would be on every screen of the picture.
  for (const element of to ? document.body.querySelectorAll("*") : []) {
    if (/^(fixed|sticky)$/.test(getComputedStyle(element).position)) element.animate({ clipPath: "inset(50%)" }, { fill: "both" });
  }
  return { top: Math.round(scrollY), height: document.documentElement.scrollHeight };
}

function lookOf(element: Element): number {
  const styles = element.computedStyleMap();
  const words = [...element.childNodes].map((node) => (node instanceof Text ? node.data : ""));
  const drawn = element.matches("svg") ? element.innerHTML.replaceAll(/ (id|clip-path|class)="[^"]*"/g, "") : "";
  const given = ["src", "placeholder", "value"].map((name) => element.getAttribute(name));
  let hash = 0;
  for (const character of [element.localName, words.join(""), drawn, given, LOOKS.map((name) => styles.get(name))].join("|")) {
    hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) | 0;
  }
  return hash;
}

export function survey(site: Site | null): Surveyed {
  scrollTo({ top: 0, behavior: "instant" });
  const chosen = new Set((site && readTree().bySite.get(keyOf(site)))?.flatMap(({ elements }) => elements));
  const things: Thing[] = [];
  const visit = (element: Element, depth: number, inside: boolean): void => {
    const selected = inside || chosen.has(element);
    const box = boxOf([element]);
    if (things.length >= MOST_THINGS) return;
    if (box[2] && box[3] && element.checkVisibility({ visibilityProperty: true })) things.push({ look: lookOf(element), box, depth, selected });
    if (!element.matches("svg")) for (const child of element.children) visit(child, depth + 1, selected);
  };
  visit(document.body, 0, false);
  return { things };
}
