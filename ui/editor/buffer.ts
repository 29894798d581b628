/** One file's text in the editor. Whatever was typed stays until Python has stored it. */

import type { Buffer as Typed, Saved } from "./messages.gen";
import { monaco } from "./monaco";

const PAUSE_MS = 250;

export interface Owner {
  save(typed: Typed): void;
  /** Makes `edit`, which is another author's, without disturbing the cursor. */
  aroundCursor(buffer: Buffer, edit: () => void): void;
  changed(): void;
}

export class Buffer {
  readonly model: monaco.editor.ITextModel;
  /** The file's text, when it cannot be merged with what was typed. */
  conflict: string | null = null;
  error: string | null = null;
  view: monaco.editor.ICodeEditorViewState | null = null;
  #base: string;
  #dirty = false;
  #sent: string | null = null;
  #timer = 0;
  #replacing = false;
  #stored: { revision: number; text: string };

  constructor(
    readonly path: string,
    text: string,
    revision: number,
    private readonly owner: Owner,
  ) {
    this.#base = text;
    this.#stored = { revision, text };
    this.model = monaco.editor.createModel(text, undefined, monaco.Uri.file(path));
    this.model.setEOL(monaco.editor.EndOfLineSequence.LF);
    this.model.onDidChangeContent(() => {
      if (this.#replacing) return;
      this.#dirty = true;
      this.#saveSoon();
    });
  }

  /** Whether typing is on its way to Python. */
  get busy(): boolean {
    return this.#sent !== null || this.#timer !== 0;
  }

  get dirty(): boolean {
    return this.#dirty;
  }

  /** The file has a new revision. */
  arrived(text: string, revision: number): void {
    if (revision <= this.#stored.revision) return;
    this.#stored = { revision, text };
    if (!this.#dirty) this.#adopt(text);
    else if (!this.busy) this.save();
  }

  /** Bring back typing that could not be saved before the window closed. */
  recover({ base, text }: Typed): void {
    this.#adopt(text);
    this.#base = base;
    this.#dirty = true;
    this.save();
  }

  save(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#dirty || this.#sent !== null) return;
    this.#sent = this.model.getValue();
    this.owner.save({ path: this.path, base: this.#base, text: this.#sent });
  }

  saved({ landed, text, revision, error }: Saved): void {
    const sent = this.#sent ?? "";
    const typedSince = this.model.getValue() !== sent;
    this.#sent = null;
    this.error = error;
    if (!error) this.conflict = landed ? null : text;
    if (landed && revision >= this.#stored.revision) this.#stored = { revision, text };
    if (landed && !typedSince) this.#adopt(this.#stored.text);
    else if (landed) this.#base = sent;
    if (typedSince && !this.#timer) this.save();
    this.owner.changed();
  }

  resolve(keepMine: boolean): void {
    if (this.conflict !== null) {
      if (!keepMine) this.#adopt(this.conflict);
      this.#base = this.conflict;
    }
    this.#dirty = true;
    this.save();
  }

  #saveSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.save();
      this.owner.changed();
    }, PAUSE_MS);
  }

  /** Show `text`, touching only the stretch that differs. */
  #adopt(text: string): void {
    this.#base = text;
    this.#dirty = false;
    const old = this.model.getValue();
    if (old === text) return;
    const [before, after] = [old.split(/(?<=\n)/), text.split(/(?<=\n)/)];
    let [start, end] = [0, 0];
    while (before.length && before[0] === after[0]) start += (after.shift(), before.shift() ?? "").length;
    while (before.length && before.at(-1) === after.at(-1)) end += (after.pop(), before.pop() ?? "").length;
    const range = monaco.Range.fromPositions(this.model.getPositionAt(start), this.model.getPositionAt(old.length - end));
    this.owner.aroundCursor(this, () => {
      this.#replacing = true;
      this.model.pushStackElement();
      this.model.pushEditOperations(null, [{ range, text: after.join("") }], () => null);
      this.model.pushStackElement();
      this.#replacing = false;
    });
  }
}
