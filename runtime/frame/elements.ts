/**
 * Makes HTML elements as React's development build does, without the stack trace that it takes for each: that is
 * half the time of a render. The fields are private to React, so its version is pinned.
 */

import type { ReactElement } from "react";
import { fromKit, KIT } from "./kit";

export interface Source {
  fileName: string;
  lineNumber: number;
  columnNumber: number;
}
interface Internals {
  A: { getOwner(): unknown } | null;
}
type Child = { _store?: { validated: number } } | null | undefined;

const ELEMENT = Symbol.for("react.transitional.element");
let internals: Internals | undefined;

/** React reads this only to explain a failure. Python knows an address like this for a place in the source. */
class Origin {
  constructor(readonly source: Source) {}

  get stack(): string {
    const { fileName, lineNumber, columnNumber } = this.source;
    return `top\n    at source:///${encodeURIComponent(fileName)}:${lineNumber}:${columnNumber}\nreact_stack_bottom_frame`;
  }
}

/** Children that are written out need no key. */
function excuse(child: Child): void {
  if (child?._store) child._store.validated = 1;
}

export function htmlElement(type: string, props: { children?: unknown }, key: unknown, isStatic: boolean, source: Source): ReactElement<object> {
  internals ??= fromKit(`${KIT}react`)?.__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE as Internals;
  if (isStatic) (props.children as Child[]).forEach(excuse);
  else excuse(props.children as Child);
  const element = {
    $$typeof: ELEMENT,
    type,
    key: key === undefined ? null : `${key as string}`,
    props,
    _owner: internals.A?.getOwner() ?? null,
    _store: { validated: 0 },
    _debugInfo: null,
    _debugStack: new Origin(source),
    _debugTask: null,
  };
  return element;
}
