/** The named colours that the kit's components use, and that an app's own CSS may redefine. */

import type { Styles } from "../messages.gen";

const INK = ["0 0% 3.9%", "0 0% 98%"];
const PAPER = ["0 0% 100%", "0 0% 3.9%"];
const STRONG = ["0 0% 9%", "0 0% 98%"];
const ON_STRONG = ["0 0% 98%", "0 0% 9%"];
const SOFT = ["0 0% 96.1%", "0 0% 14.9%"];
const LINE = ["0 0% 89.8%", "0 0% 14.9%"];

/** Hue, saturation and lightness, for light and for dark. */
const COLOURS: Record<string, string[]> = {
  background: PAPER,
  foreground: INK,
  card: PAPER,
  "card-foreground": INK,
  popover: PAPER,
  "popover-foreground": INK,
  primary: STRONG,
  "primary-foreground": ON_STRONG,
  secondary: SOFT,
  "secondary-foreground": STRONG,
  muted: SOFT,
  "muted-foreground": ["0 0% 45.1%", "0 0% 63.9%"],
  accent: SOFT,
  "accent-foreground": STRONG,
  destructive: ["0 84.2% 60.2%", "0 72% 51%"],
  "destructive-foreground": ["0 0% 98%", "0 0% 98%"],
  border: LINE,
  input: LINE,
  ring: ["0 0% 3.9%", "0 0% 83.1%"],
  "chart-1": ["12 76% 61%", "220 70% 50%"],
  "chart-2": ["173 58% 39%", "160 60% 45%"],
  "chart-3": ["197 37% 24%", "30 80% 55%"],
  "chart-4": ["43 74% 66%", "280 65% 60%"],
  "chart-5": ["27 87% 67%", "340 75% 55%"],
  sidebar: ON_STRONG,
  "sidebar-foreground": INK,
  "sidebar-primary": STRONG,
  "sidebar-primary-foreground": ON_STRONG,
  "sidebar-accent": SOFT,
  "sidebar-accent-foreground": STRONG,
  "sidebar-border": LINE,
  "sidebar-ring": ["217 91% 60%", "217 91% 60%"],
};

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
