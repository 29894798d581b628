/** The app's own style sheets, as one text. */

import type { Styles } from "../messages.gen";

function inlined(sheets: Styles["sheets"], path: string, within: string[] = []): string {
  if (within.includes(path)) return "";
  return (sheets[path] ?? "").replace(/@import "([^"]+)"([^;]*);/g, (_, inner: string, rest: string) => {
    const css = inlined(sheets, inner, [...within, path]);
    return rest.trim() && !rest.includes("layer") ? `@media ${rest} { ${css} }` : css;
  });
}

export const ownCss = ({ sheets, order }: Styles): string => order.map((path) => inlined(sheets, path)).join("\n");

export const remoteImports = ({ remote }: Styles): string => remote.map((url) => `@import url(${JSON.stringify(url)});\n`).join("");
