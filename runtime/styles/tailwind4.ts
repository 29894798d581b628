/** Tailwind 4, for projects that were imported with its CSS syntax. */

import typography from "@tailwindcss/typography";
import { compile } from "tailwindcss";
import animate from "tailwindcss-animate";
import tailwind from "tailwindcss/index.css";
import type { Styles } from "../messages.gen";
import type { Engine } from "./engine";
import { baseCss, colourOf, tokensFor } from "./tokens";

const PLUGINS: Record<string, unknown> = { "tailwindcss-animate": animate, "@tailwindcss/typography": typography };

/** All that comes between Tailwind's own sheet and the app's. */
export function preamble(styles: Styles): string {
  const colours = tokensFor(styles).map((token) => `--color-${token.name}: ${colourOf(token)};`);
  return `@custom-variant dark (&:where(.dark, .dark *));
    ${Object.keys(PLUGINS).map((name) => `@plugin "${name}";`).join("")}
    @theme inline { ${colours.join("")} }
    @layer base { ${baseCss(styles)} }`;
}

export const engine: Engine = async (styles) => {
  const source = `${tailwind} ${preamble(styles)} ${styles.order.map((path) => `@import "${path}";`).join("\n")}`;
  const loaded = new Set<string>();
  const compiler = await compile(source, {
    loadStylesheet: async (path) => ({ path, base: "", content: styles.sheets[path] ?? "" }),
    loadModule: async (path) => {
      const module = (!loaded.has(path) && PLUGINS[path]) || Object;
      loaded.add(path);
      return { path, base: "", module: module as () => void };
    },
  });
  return (classes) => [compiler.build(classes)];
};
