/** The Code tab's page. */

import { connect } from "../../runtime/python";
import { Buffer, type Owner } from "./buffer";
import type { Files, FromEditor, Markers, Reveal, ToEditor } from "./messages.gen";
import { configureLanguages, monaco, paint } from "./monaco";
// oxlint-disable-next-line import/no-unassigned-import
import "./page.css";
import { loadTypesFor } from "./types";

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: '"JetBrains Mono", monospace',
  fontSize: 13,
  lineHeight: 21,
  tabSize: 2,
  wordWrap: "on",
  wrappingIndent: "indent",
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  padding: { top: 12, bottom: 12 },
  scrollBeyondLastLine: false,
  overviewRulerBorder: false,
  scrollbar: { verticalScrollbarSize: 10, useShadows: false },
  fixedOverflowWidgets: true,
  links: false,
  unusualLineTerminators: "off",
  unicodeHighlight: { ambiguousCharacters: false },
};

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const buffers = new Map<string, Buffer>();
let shown: Buffer | undefined;
let flushing = false;
let diff: monaco.editor.IStandaloneDiffEditor | undefined;

configureLanguages();
await document.fonts.load('13px "JetBrains Mono"');
const editor = monaco.editor.create(byId("editor"), { ...OPTIONS, model: null });
const picked = editor.createDecorationsCollection();
const theirs = monaco.editor.createModel("", "plaintext");

const owner: Owner = {
  save: (buffer) => send({ type: "save", buffer }),
  aroundCursor(buffer, edit) {
    const cursor = buffer === shown ? editor.getPosition() : null;
    const line = cursor && buffer.model.getLineContent(cursor.lineNumber);
    edit();
    if (!cursor || buffer.model.getLineContent(editor.getPosition()?.lineNumber ?? 1) === line) return;
    const distance = (number: number): number => Math.abs(number - cursor.lineNumber);
    const same = buffer.model.getLinesContent().flatMap((text, index) => (text === line ? [index + 1] : []));
    editor.setPosition(cursor.with(same.toSorted((a, b) => distance(a) - distance(b))[0]));
  },
  changed() {
    showNotice();
    const all = [...buffers.values()];
    send({ type: "trouble", paths: all.filter((each) => each.conflict !== null || each.error).map((each) => each.path) });
    if (flushing && !all.some((each) => each.busy)) {
      flushing = false;
      send({ type: "flushed" });
    }
  },
};

function showNotice(): void {
  const conflict = shown?.conflict ?? null;
  const opening = conflict !== null && byId("diff").hidden;
  const closing = conflict === null && !byId("diff").hidden;
  byId("notice").hidden = conflict === null && !shown?.error;
  byId("theirs").hidden = byId("diff").hidden = conflict === null;
  byId("editor").hidden = conflict !== null;
  byId("mine").textContent = conflict === null ? "Try again" : "Keep mine";
  byId("message").textContent =
    shown?.error ?? `${shown?.path} was changed while you typed. Their lines are red and yours are green.`;
  if (closing) editor.focus();
  if (!shown || conflict === null) return diff?.setModel(null);
  diff ??= monaco.editor.createDiffEditor(byId("diff"), { ...OPTIONS, renderSideBySide: false, renderOverviewRuler: false });
  if (theirs.getValue() !== conflict) theirs.setValue(conflict);
  if (diff.getModel()?.modified !== shown.model) diff.setModel({ original: theirs, modified: shown.model });
  if (!opening) return;
  // Typing carries on where it was.
  diff.setPosition(editor.getPosition() ?? { lineNumber: 1, column: 1 });
  diff.focus();
}

function takeFiles({ revision, files, removed, unsaved }: Files): void {
  void loadTypesFor(Object.values(files));
  for (const [path, text] of Object.entries(files)) {
    if (buffers.has(path)) buffers.get(path)?.arrived(text, revision);
    else buffers.set(path, new Buffer(path, text, revision, owner));
  }
  for (const typed of unsaved) {
    if (!buffers.has(typed.path)) buffers.set(typed.path, new Buffer(typed.path, typed.base, revision, owner));
    buffers.get(typed.path)?.recover(typed);
  }
  for (const buffer of removed.map((path) => buffers.get(path))) {
    if (!buffer || buffer.dirty) continue;
    if (buffer === shown) shown = undefined;
    buffers.delete(buffer.path);
    buffer.model.dispose();
  }
}

function reveal({ path, line, column, end }: Reveal): void {
  const buffer = buffers.get(path);
  if (!buffer) return;
  if (buffer !== shown) {
    if (shown) shown.view = editor.saveViewState();
    shown = buffer;
    editor.setModel(buffer.model);
    editor.restoreViewState(buffer.view);
    editor.updateOptions({ ariaLabel: path });
    showNotice();
  }
  if (line === null) return editor.focus();
  const position = { lineNumber: line, column: column ?? 1 };
  editor.layout();
  editor.setPosition(position);
  editor.revealPositionInCenter(position);
  if (!end) return editor.focus();
  picked.set([{ range: new monaco.Range(line, position.column, ...end), options: { className: "picked" } }]);
}

function mark({ diagnostics }: Markers): void {
  monaco.editor.removeAllMarkers("maquette");
  for (const [path, found] of Map.groupBy(diagnostics, ({ file }) => file)) {
    const model = buffers.get(path ?? "")?.model;
    if (!model) continue;
    const markers = found.map(({ line, column, message, severity }) => {
      const at = model.validatePosition({ lineNumber: line ?? 1, column: column ?? 1 });
      return {
        message,
        severity: severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
        startLineNumber: at.lineNumber,
        endLineNumber: at.lineNumber,
        startColumn: at.column,
        endColumn: Math.max(at.column + 1, model.getWordAtPosition(at)?.endColumn ?? 0),
      };
    });
    monaco.editor.setModelMarkers(model, "maquette", markers);
  }
}

function saveAll(): void {
  for (const buffer of buffers.values()) buffer.save();
  owner.changed();
}

const toPython = connect((text) => {
  const message = JSON.parse(text) as ToEditor;
  switch (message.type) {
    case "files":
      return takeFiles(message);
    case "reveal":
      return reveal(message);
    case "markers":
      return mark(message);
    case "paint":
      return paint(message);
    case "saved":
      return buffers.get(message.path)?.saved(message);
    case "flush":
      flushing = true;
      return saveAll();
  }
});

function send(message: FromEditor): void {
  toPython(JSON.stringify(message, (_, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value)));
}

editor.onDidChangeCursorPosition(({ position, reason, source }) => {
  if (!shown || source === "api" || reason !== monaco.editor.CursorChangeReason.Explicit) return;
  picked.clear();
  send({ type: "cursor", site: { file: shown.path, line: position.lineNumber, column: position.column } });
});
byId("mine").addEventListener("click", () => shown?.resolve(true));
byId("theirs").addEventListener("click", () => shown?.resolve(false));
editor.addCommand(monaco.KeyMod.CtrlCmd | monaco.KeyCode.KeyS, saveAll);
// For pytest-qt, which reads and drives the editor through these.
Object.assign(globalThis, { monaco, editor });

// A cursor that blinks for ever keeps the processor awake.
let resting = 0;
function blinkAWhile(): void {
  editor.updateOptions({ cursorBlinking: "blink" });
  clearTimeout(resting);
  resting = setTimeout(() => editor.updateOptions({ cursorBlinking: "solid" }), 10_000);
}
editor.onDidChangeCursorPosition(blinkAWhile);
editor.onDidFocusEditorText(blinkAWhile);
