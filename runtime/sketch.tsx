/** Stands in for what a model has named and not written yet. It is compiled with the unfinished app. */

import type { CSSProperties, ReactNode } from "react";

const shade = (percent: number): string => `color-mix(in srgb, currentColor ${percent}%, transparent)`;
const bar = (width: string, height: number): CSSProperties => ({ width, height, borderRadius: 6, background: shade(10) });

/** Something that is given children is a frame or a provider, and they say more than a box would. */
export function Unwritten({ children }: { children?: ReactNode }): ReactNode {
  if (children) return children;
  return (
    <div style={{ display: "grid", gap: 12, flex: 1, alignContent: "start", minWidth: 96, margin: 8, padding: 24, borderRadius: 8, background: shade(5) }}>
      <div style={bar("35%", 16)} />
      <div style={bar("85%", 10)} />
      <div style={bar("60%", 10)} />
    </div>
  );
}

const PLAIN: Record<PropertyKey, unknown> = {
  [Symbol.toPrimitive]: (hint: string) => (hint === "number" ? 0 : ""),
  [Symbol.iterator]: () => [unknown, unknown, unknown].values(),
  length: 0,
  // oxlint-disable-next-line unicorn/no-thenable -- it says that this is no promise
  then: undefined,
};

/** Data, a hook or a helper: whatever is read from it or done with it gives itself, and shows as nothing. */
export const unknown: unknown = new Proxy(() => {}, {
  get: (_, name) => (Object.hasOwn(PLAIN, name) ? PLAIN[name] : unknown),
  apply: () => unknown,
});
