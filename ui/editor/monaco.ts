/** Sets Monaco up: its workers, what it knows of the kit, and its colours. */

import * as monaco from "monaco-editor";
import type { Paint } from "./messages.gen";

export { monaco };

const { typescript: ts } = monaco;
const { cssDefaults } = monaco.css;

const WORKERS: Record<string, string> = { typescript: "ts", javascript: "ts", css: "css", json: "json" };
// Monaco's own list of kinds is older than the TypeScript inside it.
const BUNDLER_RESOLUTION = 100 as monaco.typescript.ModuleResolutionKind;

Object.assign(globalThis, {
  MonacoEnvironment: {
    getWorker: (_: string, label: string) => new Worker(`${WORKERS[label] ?? "editor"}.worker.js`, { type: "module" }),
  },
});

export function configureLanguages(): void {
  for (const defaults of [ts.typescriptDefaults, ts.javascriptDefaults]) {
    defaults.setEagerModelSync(true);
    defaults.setDiagnosticsOptions({ onlyVisible: true, noSemanticValidation: defaults === ts.javascriptDefaults });
    defaults.setCompilerOptions({
      target: ts.ScriptTarget.ESNext,
      module: ts.ModuleKind.ESNext,
      moduleResolution: BUNDLER_RESOLUTION,
      jsx: ts.JsxEmit.ReactJSX,
      allowJs: true,
      allowNonTsExtensions: true,
      allowImportingTsExtensions: true,
      esModuleInterop: true,
      skipLibCheck: true,
      strict: false,
      baseUrl: "file:///",
      paths: {
        "@/*": ["*", "node_modules/@kit/*"],
        maquette: ["node_modules/@kit/maquette.ts"],
        "next/*": ["node_modules/@kit/next/*"],
        "three/addons/*": ["node_modules/@types/three/examples/jsm/*"],
      },
    });
  }
  cssDefaults.setOptions({ ...cssDefaults.options, lint: { unknownAtRules: "ignore" } as object });
}

export function paint({ dark, tokens }: Paint): void {
  const token = (name: string): string => tokens[name] ?? "";
  for (const [name, value] of Object.entries(tokens)) document.documentElement.style.setProperty(`--${name}`, value);
  const syntax = {
    comment: "faint",
    keyword: "code_keyword",
    tag: "code_keyword",
    string: "code_string",
    "string.value.json": "code_string",
    "string.key.json": "code_type",
    number: "code_number",
    type: "code_type",
    delimiter: "muted",
    "": "text",
  };
  monaco.editor.defineTheme("maquette", {
    base: dark ? "vs-dark" : "vs",
    inherit: true,
    rules: Object.entries(syntax).map(([kind, name]) => ({ token: kind, foreground: token(name) })),
    colors: {
      "editor.background": token("surface"),
      "editor.foreground": token("text"),
      "editor.lineHighlightBackground": token("panel"),
      "editor.lineHighlightBorder": token("panel"),
      "editor.selectionBackground": token("selection"),
      "editorCursor.foreground": token("accent_text"),
      "editorLineNumber.foreground": token("faint"),
      "editorLineNumber.activeForeground": token("text"),
      "editorIndentGuide.background1": token("border"),
      "editorWidget.background": token("raised"),
      "editorWidget.border": token("border"),
      "editorSuggestWidget.selectedBackground": token("accent"),
      focusBorder: token("accent_text"),
    },
  });
  monaco.editor.setTheme("maquette");
}
