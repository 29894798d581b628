/** Answers pick mode. The window draws the outlines and takes the pointer, so the app sees neither. */

import type { Point, ToPicker, Way } from "../../messages.gen";
import { clipped, send } from "../channel";
import { factsOf, layerOf, textsOf } from "./facts";
import { boxOf, keyOf, type Part, partOf, readTree, type Tree } from "./tree";

const FOLLOW_MS = 100;
const MOST_OUTLINES = 100;
const MOST_LAYERS = 6_000;

let read: { tree: Tree; build: string } | undefined;
let selected: Part | undefined;
let hit: string | null = null;
let tinted: { name: string; elements: Element[] } | undefined;
let outlined = "";
let following: number | undefined;

new MutationObserver(() => (read = undefined)).observe(document.body, { subtree: true, childList: true, characterData: true });

function outline(): void {
  const others = selected?.twins.slice(0, MOST_OUTLINES).filter((twin) => twin !== selected) ?? [];
  const boxes = selected ? [selected, ...others].map(({ elements }) => boxOf(elements)) : [];
  if (outlined !== (outlined = String(boxes))) send({ type: "outlined", boxes });
}

/** Hit testing skips disabled controls and icons, which a designer can see and so will point at. */
function elementAt(x: number, y: number): Element | null {
  let found = document.elementFromPoint(x, y);
  const isUnder = (child: Element): boolean => {
    const { left, top, right, bottom } = child.getBoundingClientRect();
    const within = left <= x && x < right && top <= y && y < bottom;
    return within && getComputedStyle(child).pointerEvents === "none" && child.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  };
  // A layer that only decorates covers its whole parent, and is reached through the layers instead.
  const isLayer = (child: Element): boolean => !child.matches("svg, img, button, input") && !child.textContent.trim();
  for (let inner; (inner = [...(found?.children ?? [])].findLast((child) => isUnder(child) && !isLayer(child))); ) found = inner;
  return found;
}

function stepped(from: Part, way: Way, tree: Tree): Part | undefined {
  const siblings = from.parent?.children ?? tree.parts.filter(({ parent }) => !parent);
  if (way === "parent") return from.parent;
  if (way === "child") return from.children[0];
  if (way !== "origin") return siblings[siblings.indexOf(from) + (way === "next" ? 1 : -1)];
  let holder = from.parent;
  while (holder && ![...Object.values(holder.props), ...textsOf(holder)].some((value) => value === hit)) holder = holder.parent;
  return holder;
}

function find({ at, site, instance, way }: Point, tree: Tree): Part | undefined {
  if (way && selected) {
    const [from] = (tree.bySite.get(keyOf(selected.site)) ?? []).filter(({ elements }) => elements[0] === selected?.elements[0]);
    return from && (stepped(from, way, tree) ?? from);
  }
  const caret = at && document.caretPositionFromPoint(...at)?.offsetNode;
  hit = caret instanceof Text ? clipped(caret.data) : null;
  if (at) return partOf(tree, elementAt(...at));
  const twins = site ? (tree.bySite.get(keyOf(site)) ?? []) : [];
  return twins[instance] ?? twins[0];
}

export function tint(name: string | null): void {
  for (const element of tinted?.elements ?? []) element.classList.remove(tinted?.name ?? "");
  const elements = selected?.twins.flatMap((twin) => twin.elements.slice(0, 1)) ?? [];
  tinted = name ? { name, elements: elements.filter((element) => !element.classList.contains(name)) } : undefined;
  for (const element of tinted?.elements ?? []) element.classList.add(name ?? "");
  queueMicrotask(outline);
}

export function pick(message: ToPicker, build: string): void {
  if (message.type === "tint") return tint(message.name);
  // A render can change props without changing the page, so only hovering trusts the last reading.
  if (read?.build !== build || message.type !== "hover") read = { tree: readTree(), build };
  const { tree } = read;
  if (message.type === "list-layers") return send({ type: "layers", layers: tree.parts.slice(0, MOST_LAYERS).map(layerOf) });
  if (message.type === "hover") {
    const part = partOf(tree, elementAt(message.x, message.y));
    return send({ type: "hovered", site: part?.site ?? null, box: part ? boxOf(part.elements) : null });
  }
  selected = find(message, tree);
  if (message.reveal) selected?.elements[0]?.scrollIntoView({ block: "nearest", behavior: "instant" });
  const picked = selected ? factsOf(tree, selected, message.properties, hit) : null;
  // The outline goes first: what the window does on the answer, such as editing text in place, needs it.
  outlined = "unsent";
  outline();
  send({ type: "pointed", ticket: message.ticket, build, picked });
  clearInterval(following);
  following = selected && setInterval(outline, FOLLOW_MS);
}

addEventListener("scroll", outline, true);
