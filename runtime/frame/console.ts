/** Copies the app's console to the build panel. */

import { budget } from "../budget";
import type { Printed } from "../messages.gen";
import { clipped, send } from "./channel";

const LINES_PER_SECOND = 100;
const LONGEST_LINE = 4_000;

export function describe(value: unknown, depth = 0): string {
  try {
    if (typeof value === "string") return depth ? JSON.stringify(value) : value;
    if (typeof value === "function") return `function ${value.name}`;
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    if (value instanceof Date || value instanceof RegExp) return String(value);
    if (value instanceof Element) return `<${value.localName}>`;
    if (depth > 2) return "…";
    const listed = Array.isArray(value) || value instanceof Set || value instanceof Map;
    const entries = Object.entries(listed ? [...value].slice(0, 21) : value);
    const shown = entries.slice(0, 20).map(([key, item]) => (listed ? "" : `${key}: `) + describe(item, depth + 1));
    if (entries.length > 20) shown.push("…");
    return listed ? `[${shown.join(", ")}]` : `{${shown.join(", ")}}`;
  } catch {
    return "[unreadable]";
  }
}

function format(values: unknown[]): string {
  const rest = values.slice(1);
  const first =
    typeof values[0] === "string"
      ? values[0].replace(/%[sdifoOc]/g, (mark) => {
          if (!rest.length) return mark;
          const value = rest.shift();
          return mark === "%c" ? "" : describe(value);
        })
      : describe(values[0]);
  return [first, ...rest.map((value) => describe(value))].join(" ").trim();
}

export function forwardConsole(): void {
  const allowed = budget(LINES_PER_SECOND);
  const mayExplain = budget(1);
  const levels = { debug: "log", log: "log", table: "log", info: "info", warn: "warn", error: "error" } as const;
  for (const [method, level] of Object.entries<Printed["level"]>(levels)) {
    console[method as keyof typeof levels] = (...values: unknown[]) => {
      if (!values.length) return;
      if (allowed()) {
        const text = clipped(format(values), LONGEST_LINE);
        if (!text.startsWith("Download the React DevTools")) send({ type: "printed", level, text });
      } else if (mayExplain()) {
        send({ type: "printed", level: "warn", text: "The app prints too fast; some lines were left out." });
      }
    };
  }
}
