/** The design checks. axe-core judges contrast and names; the rest is measured here. */

import axe from "axe-core";
import type { Audited, Finding } from "../../messages.gen";
import { endAnimations } from "../browser/frozen";
import { brokenPictures } from "../browser/offline";
import { clipped } from "../channel";
import { partOf, readTree } from "../pick/tree";
import { isShown, nameOf } from "./outline";

type Fault = [element: Element, message: string];

const LEAST_TAP = 24;
const MOST_FINDINGS = 200;
const NAMES = `label button-name link-name select-name input-button-name image-alt input-image-alt role-img-alt
  aria-command-name aria-input-field-name aria-toggle-field-name`.split(/\s+/);
const TAPPED = "button, a[href], select, summary, input:not([type=hidden], [type=range]), [role=button], [role=link], [role=tab]";

async function violations(rules: string[]): Promise<axe.NodeResult[]> {
  const options = { runOnly: rules, resultTypes: ["violations" as const], elementRef: true, selectors: false, iframes: false, preload: false };
  const { violations: certain, incomplete } = await axe.run(document.body, options);
  // Text in its background's own colour is the worst case, and axe is unsure whether it is meant.
  const invisible = incomplete.flatMap(({ nodes }) => nodes).filter(({ any }) => /equalRatio|shortTextContent/.test(any[0]?.data?.messageKey));
  return [...certain.flatMap(({ nodes }) => nodes), ...invisible];
}

async function contrast(): Promise<Fault[]> {
  return (await violations(["color-contrast"])).map(({ element, any }) => {
    const { fgColor, bgColor, contrastRatio, expectedContrastRatio } = any[0]?.data ?? {};
    const words = clipped(element?.textContent.trim() ?? "", 40);
    return [element as Element, `“${words}” has a contrast of ${contrastRatio}:1 (${fgColor} on ${bgColor}), and needs ${expectedContrastRatio}.`];
  });
}

async function missingLabels(): Promise<Fault[]> {
  return (await violations(NAMES)).map(({ element }) => {
    const remedy = element?.matches("img") ? "alt text" : "a label or an aria-label";
    return [element as Element, `This <${element?.localName}> has no name for a screen reader. Give it ${remedy}.`];
  });
}

function overflow(): Fault[] {
  const width = document.documentElement.clientWidth;
  const excess = (element: Element): number => {
    const { left, right } = element.getBoundingClientRect();
    return Math.round(Math.max(right, element.children.length ? 0 : left + element.scrollWidth) - width);
  };
  const culprits = (element: Element): Element[] => {
    const { overflowX, position } = getComputedStyle(element);
    if (position === "fixed") return [];
    if (excess(element) > 1 && (overflowX === "visible" || element.getBoundingClientRect().right > width + 1)) return [element];
    return overflowX === "visible" ? [...element.children].flatMap(culprits) : [];
  };
  if (document.documentElement.scrollWidth <= width + 1) return [];
  const found = [...document.body.children].flatMap(culprits);
  return found.map((element) => [element, `This <${element.localName}> runs ${excess(element)} px past the edge of a ${innerWidth} px screen.`]);
}

function tapSizes(): Fault[] {
  return [...document.body.querySelectorAll(TAPPED)].filter(isShown).flatMap((element): Fault[] => {
    const { width, height } = element.getBoundingClientRect();
    // A label can be tapped too, a line of text is as tall as it is, and a one-pixel control is meant to be hidden.
    const excused = (element as HTMLInputElement).labels?.length || (element.matches("a") && width >= LEAST_TAP) || width <= 1 || height <= 1;
    const inSentence = element.matches("a") && getComputedStyle(element).display === "inline" && element.parentElement?.textContent !== element.textContent;
    if (excused || inSentence || Math.round(Math.min(width, height)) >= LEAST_TAP) return [];
    const name = nameOf(element) ? `“${clipped(nameOf(element), 40)}”` : `This <${element.localName}>`;
    return [[element, `${name} is ${Math.round(width)} × ${Math.round(height)} px. A finger needs at least ${LEAST_TAP} × ${LEAST_TAP}.`]];
  });
}

async function brokenImages(): Promise<Fault[]> {
  for (const image of document.images) image.loading = "eager";
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  return [...document.images].filter(isShown).flatMap((image): Fault[] => {
    const address = brokenPictures.get(image) ?? (image.complete && !image.naturalWidth ? (image.getAttribute("src") ?? "") : undefined);
    return address === undefined ? [] : [[image, address ? `The picture ${clipped(address, 120)} does not load.` : "This picture has no source."]];
  });
}

const CHECKS: Record<Finding["rule"], () => Fault[] | Promise<Fault[]>> = {
  contrast,
  overflow,
  "tap-size": tapSizes,
  "missing-label": missingLabels,
  "broken-image": brokenImages,
};

export async function audit(rules: Array<Finding["rule"]>): Promise<Audited> {
  endAnimations();
  const findings = new Map<string, Finding>();
  for (const rule of rules) {
    // oxlint-disable-next-line no-await-in-loop -- axe runs one audit at a time
    const [faults, tree] = [await CHECKS[rule](), readTree()];
    for (const [element, message] of faults) {
      const site = partOf(tree, element)?.site ?? { file: null, line: null, column: null };
      const key = JSON.stringify([rule, site.file ? site : message]);
      if (!findings.has(key)) findings.set(key, { rule, ...site, message });
    }
  }
  return { findings: [...findings.values()].slice(0, MOST_FINDINGS) };
}
