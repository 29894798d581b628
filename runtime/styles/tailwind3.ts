/**
 * Tailwind 3 itself, which is what models write for. Its pipeline runs once over the app's sheets; after that,
 * each new class costs only its own rules. The stages are private to Tailwind, so its version is pinned.
 */

import postcss, { type ChildNode, type Root } from "postcss";
import preflight from "tailwindcss3/src/css/preflight.css";
import evaluateFunctions from "tailwindcss3/lib/lib/evaluateTailwindFunctions";
import expandApply from "tailwindcss3/lib/lib/expandApplyAtRules";
import { generateRules } from "tailwindcss3/lib/lib/generateRules";
import partitionApply from "tailwindcss3/lib/lib/partitionApplyAtRules";
import substituteScreens from "tailwindcss3/lib/lib/substituteScreenAtRules";
import processFeatures from "tailwindcss3/lib/processTailwindFeatures";
import { configFor } from "./config3";
import type { Engine } from "./engine";
import { ownCss } from "./sheets";
import { baseCss } from "./tokens";

interface Offset {
  layer: string;
}
interface Context {
  offsets: { sort(entries: Entry[]): Entry[] };
}
type Entry = [Offset, { name: string; rules: string[] }];

const OWN_CSS = "/*! own */";

function finished(context: Context, node: ChildNode): string[] {
  const root: Root = postcss.root({ nodes: [node.clone()] });
  for (const stage of [partitionApply(), expandApply(context), evaluateFunctions(context), substituteScreens({ ...context })]) {
    stage(root);
  }
  root.walkAtRules("defaults", (rule) => void rule.remove());
  return root.nodes.map(String);
}

export const engine: Engine = async (styles) => {
  const root = postcss.parse(`@tailwind base; @tailwind components; @tailwind utilities;
    @layer base { ${preflight} ${baseCss(styles)} } ${OWN_CSS}
    ${ownCss(styles)}`);
  const config = configFor(styles, root);
  let context!: Context;
  const setUp = (tools: { createContext(config: object, content: []): Context }) => () =>
    (context = tools.createContext(config, []));
  await processFeatures(setUp)(root, { messages: [], opts: {} });
  const [base = "", own = ""] = String(root).split(OWN_CSS);
  let entries: Entry[] = [];

  return (classes) => {
    for (const name of classes) {
      const rules = generateRules(new Set([name]), context) as Array<[Offset, ChildNode]>;
      for (const [offset, node] of rules) entries.push([offset, { name, rules: finished(context, node) }]);
    }
    // Between two classes of one kind, Tailwind lets the later in the alphabet win.
    entries = entries.toSorted(([, a], [, b]) => Number(a.name > b.name) - Number(a.name < b.name));
    // oxlint-disable-next-line unicorn/no-array-sort -- it is Tailwind's, not an array's
    const sorted = context.offsets.sort(entries);
    const layer = (variants: boolean): string[] =>
      sorted.flatMap(([offset, { rules }]) => ((offset.layer === "variants") === variants ? rules : []));
    return [base, layer(false), own, layer(true)];
  };
};
