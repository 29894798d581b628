/** What the page tells Tailwind, as a style sheet and a theme for an exported project. */

import postcss from "postcss";
import type { Styles } from "../messages.gen";
import { kitTheme, NEWER_NAMES, takeThemeBlocks } from "./config3";
import { ownCss, remoteImports } from "./sheets";
import { preamble } from "./tailwind4";
import { baseCss } from "./tokens";

export function describeStyles(styles: Styles): { css: string; extend: object } {
  if (styles.tailwind === 4) {
    const own = ownCss(styles).replaceAll(/@plugin\s+["'][^"']*["'];/g, "");
    return { css: `${remoteImports(styles)}@import "tailwindcss";\n${preamble(styles)}\n${own}`, extend: {} };
  }
  const root = postcss.parse(ownCss(styles));
  const extend = { kit: kitTheme(styles), own: takeThemeBlocks(root) };
  const newer = Object.entries(NEWER_NAMES).map(([name, rule]) => `  ${name} { ${Object.entries(rule).map((pair) => pair.join(": ")).join("; ")} }`);
  const layers = `@layer base {${baseCss(styles)}\n}\n@layer utilities {\n${newer.join("\n")}\n}`;
  return { css: `${remoteImports(styles)}@tailwind base;\n@tailwind components;\n@tailwind utilities;\n${layers}\n${root}`, extend };
}
