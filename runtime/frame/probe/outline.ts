/** The page as a screen reader would list it. */

import { computeAccessibleName, getRole } from "dom-accessibility-api";

const MOST_LINES = 300;
const NAMED_BY_CONTENT = /^(button|link|heading|checkbox|radio|switch|tab|option|menuitem\w*|img|textbox|combobox|slider)$/;
const SILENT = /^(generic|presentation|none|paragraph|rowgroup|cell|strong|emphasis|code)$/;
const STATES = ["checked", "selected", "expanded", "pressed", "disabled", "invalid"];

export const squeezed = (text: string): string => text.replaceAll(/\s+/g, " ").trim();

export function roleOf(element: Element): string {
  if (element.matches("input[type=password], input[type=date], input[type=time]")) return "textbox";
  return getRole(element) ?? (element.matches("canvas") ? "canvas" : "");
}

export function nameOf(element: Element): string {
  return squeezed(computeAccessibleName(element) || (element.getAttribute("placeholder") ?? ""));
}

export function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) || element.matches("select option");
}

function details(element: Element): string {
  const own = element as unknown as Record<string, unknown>;
  const states = STATES.filter((state) => own[state] === true || element.getAttribute(`aria-${state}`) === "true");
  const holdsValue = element.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  const value = holdsValue ? own.value : element.getAttribute("aria-valuenow");
  return states.map((state) => ` [${state}]`).join("") + (value ? `: ${JSON.stringify(value)}` : "");
}

export function outline(): string {
  const lines: string[] = [];
  let words = "";
  const endLine = (depth: number): void => {
    if (squeezed(words)) lines.push(`${"  ".repeat(depth)}- text: ${squeezed(words).slice(0, 300)}`);
    words = "";
  };
  const visit = (node: Node, depth: number): void => {
    if (node instanceof Text) words += node.data;
    if (!(node instanceof Element) || lines.length > MOST_LINES || node.ariaHidden === "true") return;
    const { display } = getComputedStyle(node);
    if (display !== "contents" && !isShown(node)) return;
    const role = roleOf(node);
    const listed = role !== "" && !SILENT.test(role);
    if (listed || display !== "inline") endLine(depth);
    if (listed) {
      const name = role === "row" ? "" : nameOf(node).slice(0, 200);
      lines.push(`${"  ".repeat(depth)}- ${role}${name && ` ${JSON.stringify(name)}`}${details(node)}`);
      if (NAMED_BY_CONTENT.test(role) && !node.matches("select")) return;
    }
    for (const child of node.childNodes) visit(child, depth + Number(listed));
    if (listed || display !== "inline") endLine(depth + Number(listed));
  };
  visit(document.body, 0);
  if (lines.length > MOST_LINES) lines.push("… and more");
  const excess = document.documentElement.scrollWidth - innerWidth;
  if (excess > 0) lines.push(`The page is ${excess} px wider than its window.`);
  return lines.join("\n");
}
