/** Tailwind 3's configuration: its defaults, the kit's colours, and what the app's own config and `@theme` add. */

import typography from "@tailwindcss/typography";
import type { Root } from "postcss";
import animate from "tailwindcss-animate";
import colors from "tailwindcss3/colors";
import defaultTheme from "tailwindcss3/defaultTheme";
import plugin from "tailwindcss3/plugin";
import resolveConfig from "tailwindcss3/resolveConfig";
import type { Styles } from "../messages.gen";
import { tokensFor } from "./tokens";

type Scales = Record<string, Record<string, string>>;
interface Config {
  theme?: { extend?: object };
  plugins?: unknown[];
}

const SCALES: Record<string, string> = {
  color: "colors",
  font: "fontFamily",
  text: "fontSize",
  radius: "borderRadius",
  shadow: "boxShadow",
  spacing: "spacing",
  breakpoint: "screens",
  animate: "animation",
};
const FOR_CONFIGS: Record<string, unknown> = {
  "tailwindcss/colors": colors,
  "tailwindcss/defaultTheme": defaultTheme,
  "tailwindcss/plugin": plugin,
};
const SIDES = { t: "top", tr: "top right", r: "right", br: "bottom right", b: "bottom", bl: "bottom left", l: "left", tl: "top left" };

/** Models mix in a few of version 4's names. None of these means anything else in version 3. */
export const NEWER_NAMES = {
  ".outline-hidden": { outline: "2px solid transparent", "outline-offset": "2px" },
  ...Object.fromEntries(
    Object.entries(SIDES).map(([short, side]) => [
      `.bg-linear-to-${short}`,
      { "background-image": `linear-gradient(to ${side}, var(--tw-gradient-stops))` },
    ]),
  ),
};
const newerNames = plugin(({ addUtilities }) => addUtilities(NEWER_NAMES));

function seeThrough(variable: string): string {
  return `color-mix(in srgb, var(${variable}) calc(<alpha-value> * 100%), transparent)`;
}

/** Turn each `@theme` block into plain variables, and return the classes that it asks for. */
export function takeThemeBlocks(root: Root): Scales {
  const scales: Scales = {};
  root.walkAtRules("theme", (block) => {
    block.each((node) => {
      if (node.type === "atrule") block.before(node);
      const [, kind = "", name = ""] = (node.type === "decl" && /^--([a-z]+)-([\w-]+)$/.exec(node.prop)) || [];
      if (node.type !== "decl" || !SCALES[kind] || name.includes("--")) return;
      (scales[SCALES[kind]] ??= {})[name] = kind === "color" ? seeThrough(node.prop) : node.value;
    });
    block.replaceWith({ selector: ":root", nodes: block.nodes });
  });
  root.walkAtRules(/^(custom-variant|plugin|config|source)$/, (rule) => void rule.remove());
  return scales;
}

function ownConfig(code: string | null): Config {
  const module: { exports: Config & { default?: Config } } = { exports: {} };
  // A plugin that we do not ship does nothing; the two that we do are always on.
  const absent = Object.assign(() => plugin(() => {}), plugin(() => {}));
  const require = (name: string): unknown => FOR_CONFIGS[name.replace(/\.js$/, "")] ?? absent;
  if (code) new Function("require", "module", "exports", "$register", code)(require, module, module.exports, () => {});
  return module.exports.default ?? module.exports;
}

export function kitTheme(styles: Styles): object {
  const colours = tokensFor(styles).map(({ name, whole }) => [
    name,
    whole ? seeThrough(`--${name}`) : `hsl(var(--${name}) / <alpha-value>)`,
  ]);
  return {
    colors: Object.fromEntries(colours) as object,
    borderColor: { DEFAULT: `var(--default-border, ${colors.gray[200]})` },
    borderRadius: { lg: "var(--radius)", md: "calc(var(--radius) - 2px)", xs: "0.125rem", "4xl": "2rem" },
    boxShadow: { xs: defaultTheme.boxShadow.sm },
    blur: { xs: "4px" },
  };
}

export function configFor(styles: Styles, root: Root): object {
  const own = ownConfig(styles.config);
  const presets = [{ theme: { extend: kitTheme(styles) }, plugins: [animate, typography, newerNames] }];
  return resolveConfig({
    content: ["*"],
    darkMode: "class",
    // Preflight reads its text from disk, so the engine adds that itself.
    corePlugins: { preflight: false },
    presets: [{ presets, theme: own.theme ?? {}, plugins: own.plugins ?? [] }],
    theme: { extend: takeThemeBlocks(root) },
  } as never);
}
