/** Finds elements by role and name, as a person would. */

import type { Find } from "../../messages.gen";
import { isShown, nameOf, roleOf, squeezed } from "./outline";

/** Those with exactly that name or, failing any, those whose name holds it. */
export function matching(role: string | null, name: string | null, among = "*"): Element[] {
  const wanted = squeezed(name ?? "").toLowerCase();
  const labelled = [...document.body.querySelectorAll(among)]
    .filter((element) => isShown(element) && (!role || roleOf(element) === role))
    .map((element) => ({ element, label: ((roleOf(element) && nameOf(element)) || squeezed(element.textContent)).toLowerCase() }));
  const exact = labelled.filter(({ label }) => label === wanted);
  const matches = (wanted && exact.length ? exact : labelled.filter(({ label }) => label.includes(wanted))).map((each) => each.element);
  return matches.filter((element) => !matches.some((other) => other !== element && element.contains(other)));
}

/** How many match, where one of them is, and what would keep a click from it. */
export async function locate({ role, name, index, focus }: Find, painted: () => Promise<void>): Promise<object> {
  await painted();
  const all = matching(role, name);
  const element = all[index];
  if (!element) return { count: all.length, hindrance: "" };
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  if (focus && element instanceof HTMLElement) element.focus();
  const before = element.getBoundingClientRect();
  await painted();
  const box = element.getBoundingClientRect();
  const [x, y] = [(Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2, (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2];
  const top = document.elementFromPoint(x, y);
  const hindrances = {
    disabled: element.matches(":disabled, :disabled *"),
    moving: box.x !== before.x || box.y !== before.y,
    covered: !top || !(element.contains(top) || top.closest("label, button, a")?.contains(element)),
  };
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement;
  const text = isField ? element.value : squeezed(element.textContent);
  return { count: all.length, x, y, text, hindrance: Object.entries(hindrances).find(([, holds]) => holds)?.[0] ?? "" };
}
