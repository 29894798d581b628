/** The named colours that the kit's components use, and that an app's own CSS may redefine. */

import defaults from "../../assets/tokens.json";
import type { Styles } from "../messages.gen";

/** Hue, saturation and lightness, for light and for dark. */
const COLOURS: Record<string, string[]> = defaults;

export interface Token {
  name: string;
  /** Whether its variable holds a whole colour, or only the three numbers inside `hsl()`. */
  whole: boolean;
}

export function tokensFor({ tailwind, sheets }: Styles): Token[] {
  const css = Object.values(sheets).join("\n");
  return Object.keys(COLOURS).map((name) => {
    const own = new RegExp(`(?<![\\w-])--${name}:\\s*([^;}]+)`).exec(css)?.[1];
    return { name, whole: own ? !/^[\d.]+(deg)?[\s,]/.test(own) : tailwind === 4 };
  });
}

export function colourOf({ name, whole }: Token): string {
  return whole ? `var(--${name})` : `hsl(var(--${name}))`;
}

export function baseCss(styles: Styles): string {
  const tokens = tokensFor(styles);
  const values = (mode: number): string =>
    tokens.map(({ name, whole }) => `--${name}: ${whole ? `hsl(${COLOURS[name]?.[mode]})` : COLOURS[name]?.[mode]};`).join("");
  const colour = (wanted: string): string => colourOf(tokens.find(({ name }) => name === wanted) as Token);
  // An app that was written only for light stays light when the window turns dark.
  const dark = styles.adapts ? ".dark" : ".dark:not([data-window-dark])";
  const slide = (name: string, from: string, to: string): string =>
    `@keyframes ${name} { from { height: ${from} } to { height: ${to} } }`;
  const open = "var(--radix-accordion-content-height)";
  return `
    :where(:root) { --radius: 0.5rem; ${values(0)} }
    :where(${dark}) { ${values(1)} }
    :where(:root${dark}) { background-color: ${colour("background")}; color: ${colour("foreground")}; color-scheme: dark }
    :where(${dark}) { --default-border: ${colour("border")} }
    :where(html, body, #root) { height: 100% }
    ${slide("accordion-down", "0", open)} ${slide("accordion-up", open, "0")}`;
}
