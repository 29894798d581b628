/** Remembers where the code made each element. It is kept beside the elements, so no page or source has an id. */

import type { ReactElement } from "react";
import type { Site } from "../messages.gen";
import { htmlElement, type Source } from "./elements";
import type { Exports } from "./kit";

interface Noted extends Source {
  /** False once the file has changed, for an element that outlived that in someone's state. */
  current?: () => boolean;
}
type Make = (...given: unknown[]) => ReactElement<object>;

const sources = new WeakMap<object, Noted>();
let followsClones = false;

/** One module's copy of the JSX runtime. */
export function noting(runtime: Exports, current: () => boolean): Exports {
  const jsxDEV = (type: unknown, props: object, key: unknown, isStatic: boolean, source: Noted): ReactElement<object> => {
    const isPlain = typeof type === "string" && !("key" in props || "ref" in props);
    const element = isPlain ? htmlElement(type, props, key, isStatic, source) : (runtime.jsxDEV as Make)(type, props, key, isStatic);
    source.current = current;
    sources.set(element.props, source);
    return element;
  };
  return { ...runtime, jsxDEV };
}

/** Libraries copy the elements that they are given, as for `asChild`. */
export function followClones(react: Exports): void {
  if (followsClones) return;
  followsClones = true;
  const clone = react.cloneElement as Make;
  react.cloneElement = (react.default as Exports).cloneElement = (original: ReactElement<object>, ...rest: unknown[]) => {
    const element = clone(original, ...rest);
    const source = sources.get(original.props);
    if (source) sources.set(element.props, source);
    return element;
  };
}

export function siteOf(props: unknown): Site | undefined {
  const source = sources.get(props as object);
  return source?.current?.() ? { file: source.fileName, line: source.lineNumber, column: source.columnNumber } : undefined;
}
