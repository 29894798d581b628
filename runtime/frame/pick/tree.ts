/** The page as the designer's code made it. Whatever a library draws belongs to the place that called it. */

import type { Box, Site } from "../../messages.gen";
import { siteOf } from "../sites";

interface Fiber {
  child: Fiber | null;
  sibling: Fiber | null;
  stateNode: unknown;
  memoizedProps: unknown;
}

export interface Part {
  site: Site;
  props: Record<string, unknown>;
  /** The outermost elements that it draws. */
  elements: Element[];
  parent: Part | undefined;
  children: Part[];
  /** Every part made at the same site, in order. */
  twins: Part[];
  depth: number;
}

export interface Tree {
  parts: Part[];
  owners: Map<Element, Part>;
  bySite: Map<string, Part[]>;
}

export const keyOf = ({ file, line, column }: Site): string => `${line}:${column}:${file}`;

/** React's fibers are private, so its version is pinned. */
export function readTree(): Tree {
  const container = document.getElementById("root") as unknown as Record<string, Fiber> | null;
  const key = Object.keys(container ?? {}).find((name) => name.startsWith("__reactContainer$"));
  const root = key && (container?.[key]?.stateNode as { current: Fiber } | undefined)?.current;
  const made: Part[] = [];
  const owners = new Map<Element, Part>();
  const visit = (first: Fiber | null, parent: Part | undefined, waiting: Part[]): void => {
    for (let fiber = first; fiber; fiber = fiber.sibling) {
      // A memoised component has two fibers with the same props.
      const site = fiber.memoizedProps === parent?.props ? undefined : siteOf(fiber.memoizedProps);
      let [part, open] = [parent, waiting];
      if (site && !(parent && waiting.includes(parent) && keyOf(parent.site) === keyOf(site) && fiber === first && !fiber.sibling)) {
        const props = fiber.memoizedProps as Part["props"];
        part = { site, props, elements: [], parent, children: [], twins: [], depth: parent ? parent.depth + 1 : 0 };
        made.push(part);
        open = [...waiting, part];
      }
      if (fiber.stateNode instanceof Element) {
        if (part) owners.set(fiber.stateNode, part);
        for (const each of open) each.elements.push(fiber.stateNode);
        open = [];
      }
      visit(fiber.child, part, open);
    }
  };
  visit(root || null, undefined, []);
  const parts = made.filter(({ elements }) => elements.length);
  const bySite = Map.groupBy(parts, ({ site }) => keyOf(site));
  for (const part of parts) {
    part.parent?.children.push(part);
    part.twins = bySite.get(keyOf(part.site)) ?? [];
  }
  return { parts, owners, bySite };
}

/** Elements that a script added by hand belong to the one that holds them. */
export function partOf({ owners }: Tree, element: Element | null): Part | undefined {
  while (element && !owners.has(element)) element = element.parentElement;
  return element ? owners.get(element) : undefined;
}

export function boxOf(elements: Element[]): Box {
  const rects = elements.map((each) => each.getBoundingClientRect()).filter(({ width, height }) => width || height);
  const edges = (side: "left" | "top" | "right" | "bottom"): number[] => (rects.length ? rects.map((rect) => rect[side]) : [0]);
  const [left, top] = [Math.min(...edges("left")), Math.min(...edges("top"))];
  const box = [left, top, Math.max(...edges("right")) - left, Math.max(...edges("bottom")) - top];
  return box.map((pixels) => Math.round(Math.max(-1e6, Math.min(1e6, pixels)))) as Box;
}
