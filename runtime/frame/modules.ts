/** Runs the draft's modules, and swaps changed ones in without disturbing the rest. */

import * as Refresh from "react-refresh/runtime";
import type { Load, ModuleCode } from "../messages.gen";
import { type Exports, fromKit } from "./kit";
import { noting } from "./sites";

type Register = (value: () => unknown, name: string, signature: string, hooks: () => unknown[]) => void;
type Factory = (require: (name: string) => Exports, module: object, exports: Exports, register: Register) => void;

const definitions = new Map<string, ModuleCode & { factory?: Factory }>();
const instances = new Map<string, { exports: Exports }>();
// Called by another name, it runs code in the global scope.
// oxlint-disable-next-line no-eval
export const evaluate: (code: string) => unknown = eval;

Refresh.injectIntoGlobalHook(window);

function instantiate(path: string): Exports {
  const ready = fromKit(path) ?? instances.get(path)?.exports;
  const definition = definitions.get(path);
  if (ready || !definition) return ready ?? {}; // a style sheet has no code
  // Python finds source lines by this name, and counts on the code starting in the first line.
  const url = `draft:///${encodeURIComponent(path).replace(/[()']/g, escape)}`;
  definition.factory ??= evaluate(
    `((require,module,exports,$register)=>function(){${definition.code}\n}.call())\n//# sourceURL=${url}`,
  ) as Factory;
  const module = { exports: {} };
  const require = (name: string): Exports => {
    if (!Object.hasOwn(definition.imports, name)) throw new Error(`“${name}” is not part of the build.`);
    const exports = instantiate(definition.imports[name] as string);
    const isDesigners = name === "react/jsx-dev-runtime" && !path.startsWith(".kit/");
    return isDesigners ? noting(exports, () => definitions.get(path) === definition) : exports;
  };
  const register: Register = (get, name, signature, hooks) => {
    let value;
    try {
      value = get();
    } catch {
      return; // the name was not a top-level one after all
    }
    if (typeof value !== "function" && !Refresh.isLikelyComponentType(value)) return;
    Refresh.register(value, `${path} ${name}`);
    Refresh.setSignature(value, signature, false, hooks as () => Array<() => unknown>);
  };
  instances.set(path, module);
  definition.factory.call(undefined, require, module, module.exports, register);
  return module.exports;
}

/** What stays the same about a component when it is edited. */
export function identityOf(value: unknown): unknown {
  return (Refresh.isLikelyComponentType(value) && Refresh.getFamilyByType(value)) || value;
}

/** Whether a module's importers may carry on with its old exports. Refresh redirects components. */
function interchangeable(before: Exports, after: Exports): boolean {
  if (!before?.__esModule || !after?.__esModule) return before === after;
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return [...names].every((name) => Object.is(identityOf(before[name]), identityOf(after[name])));
}

function mayAbsorbChange(exports: Exports): boolean {
  const keepsIdentity = (value: unknown): boolean => Object(value) !== value || identityOf(value) !== value;
  return Boolean(exports?.__esModule) && Object.values(exports).every(keepsIdentity);
}

function importersOf(path: string): string[] {
  return [...instances.keys()].filter((other) => Object.values(definitions.get(other)?.imports ?? {}).includes(path));
}

/** Run `paths` again, and as many of their importers as need it. */
function rerun(paths: string[], depth = 0): void {
  const edges = new Map<string, Exports>();
  const drop = (path: string): void => {
    const instance = instances.get(path);
    if (!instance) return;
    instances.delete(path);
    if (mayAbsorbChange(instance.exports)) edges.set(path, instance.exports);
    else importersOf(path).forEach(drop);
  };
  paths.forEach(drop);
  const changed = [...edges].filter(([path, before]) => !interchangeable(before, instantiate(path)));
  // The bound ends a circle of imports whose values differ on every run.
  if (changed.length && depth < definitions.size) rerun(changed.flatMap(([path]) => importersOf(path)), depth + 1);
}

/** Take in a build's modules, and return the entry's exports. */
export function update(load: Load): Exports {
  for (const path of load.removed) {
    definitions.delete(path);
    instances.delete(path);
  }
  for (const [path, definition] of Object.entries(load.modules)) definitions.set(path, definition);
  rerun(Object.keys(load.modules));
  return instantiate(load.entry);
}

export function refreshComponents(): void {
  Refresh.performReactRefresh();
}
