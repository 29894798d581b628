/** What the inspector needs to know of a part. */

import type { Layer, Picked } from "../../messages.gen";
import { isOwnSheet } from "../../styles/page";
import { clipped } from "../channel";
import type { Part, Tree } from "./tree";

const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;

const asText = (value: unknown): string | null => (/^(string|number)$/.test(typeof value) ? clipped(String(value)) : null);

export function textsOf({ props }: Part): Array<string | null> {
  return (Array.isArray(props.children) ? props.children.slice(0, 500) : "children" in props ? [props.children] : []).map(asText);
}

export function layerOf(part: Part): Layer {
  const text = clipped(textsOf(part).join("").trim(), 40);
  return { site: part.site, instance: part.twins.indexOf(part), depth: part.depth, text };
}

/** Any CSS colour, painted over the others, as #rrggbbaa. */
function hex(...colours: string[]): string {
  pixel.clearRect(0, 0, 1, 1);
  for (const colour of colours) {
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
  }
  return `#${[...pixel.getImageData(0, 0, 1, 1).data].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

function backdrop(element: Element | null): string {
  const layers = [];
  for (; element; element = element.parentElement) layers.unshift(getComputedStyle(element).backgroundColor);
  return hex("white", ...layers);
}

function setBySheets(element: Element, rules: CSSRuleList): string[] {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSMediaRule) return matchMedia(rule.conditionText).matches ? setBySheets(element, rule.cssRules) : [];
    return rule instanceof CSSStyleRule && element.matches(rule.selectorText) ? [...rule.style] : [];
  });
}

export function factsOf(tree: Tree, part: Part, properties: string[], hit: string | null): Picked {
  const element = part.elements[0] as HTMLElement;
  const style = getComputedStyle(element);
  const read = (name: string): string => (name.endsWith("color") ? hex(style.getPropertyValue(name)) : style.getPropertyValue(name));
  const trail = [];
  for (let each: Part | undefined = part; each && trail.length < 100; each = each.parent) trail.unshift(layerOf(each));
  const props = Object.entries(part.props).flatMap(([name, value]) => (asText(value) === null ? [] : [[name, asText(value)]]));
  const sheets = [...document.styleSheets].filter((sheet) => !sheet.href && isOwnSheet(sheet));
  return {
    site: part.site,
    instance: part.twins.indexOf(part),
    instances: part.twins.length,
    trail,
    children: textsOf(part),
    props: Object.fromEntries(props.slice(0, 100)),
    hit,
    computed: { ...Object.fromEntries(properties.map((name) => [name, clipped(read(name))])), backdrop: backdrop(element) },
    inline: [...(element.style ?? [])],
    sheets: [...new Set(sheets.flatMap((sheet) => setBySheets(element, sheet.cssRules)))],
    is_wrapper: tree.owners.get(element) !== part && !part.props.asChild,
  };
}
