/** Clicks and types as a person would, on what a person could find. */

// Not through its `setup`, which would replace the frame's clipboard.
import { userEvent as user } from "@testing-library/user-event";
import type { Step } from "../../messages.gen";
import { matching } from "./find";

const FIELDS = "input, textarea, select, [contenteditable]";

function find({ action, role, name, index }: Step): Element {
  const innermost = matching(role, name, action === "type" && !role ? FIELDS : "*");
  const found = innermost[index];
  if (!found) throw new Error(`${innermost.length} elements match ${role ?? "the text"} ${JSON.stringify(name ?? "")}.`);
  return found;
}

function keys(combination: string): string {
  const names = combination.split(/(?<=.)\+/).map((name) => (name === "Ctrl" ? "Control" : name));
  const last = names.pop() ?? "";
  const key = /^( |space)$/i.test(last) ? "[Space]" : last.length > 1 ? `{${last}}` : literal(last);
  return names.map((name) => `{${name}>}`).join("") + key + names.map((name) => `{/${name}}`).join("");
}

const literal = (text: string): string => text.replaceAll(/[{[]/g, "$&$&");

export async function act(step: Step): Promise<void> {
  const target = step.role || step.name || step.action !== "press" ? find(step) : undefined;
  target?.scrollIntoView({ block: "nearest" });
  if (target?.matches(":disabled, :disabled *")) throw new Error("That element is disabled.");
  if (step.action === "press") {
    if (target instanceof HTMLElement) target.focus();
    await user.keyboard(keys(step.text));
  } else if (target instanceof HTMLOptionElement) {
    await user.selectOptions(target.closest("select") as Element, target);
  } else if (target && step.action === "click") {
    await user.click(target);
  } else if (target instanceof HTMLSelectElement) {
    await user.selectOptions(target, step.text);
  } else if (target instanceof HTMLInputElement && /^(range|color)$/.test(target.type)) {
    // Through the prototype, because React hides a plain assignment from its own handlers.
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set?.call(target, step.text);
    target.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (target) {
    await user.clear(target);
    if (step.text) await user.keyboard(literal(step.text));
  }
}
