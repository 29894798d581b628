import { type ReactNode, useSyncExternalStore } from "react";
import type { ToastProps } from "../components/ui/toast";

type Notice = Omit<ToastProps, "title" | "id"> & { title?: ReactNode; description?: ReactNode; action?: ReactNode };

const SHOWN = 3;
const listeners = new Set<() => void>();
let toasts: Array<Notice & { id: string }> = [];
let made = 0;

function set(next: typeof toasts): void {
  toasts = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function dismiss(id?: string): void {
  set(toasts.filter((each) => id !== undefined && each.id !== id));
}

export function toast(notice: Notice) {
  const id = String(++made);
  set([...toasts, { ...notice, id }].slice(-SHOWN));
  const update = (changes: Notice): void => set(toasts.map((each) => (each.id === id ? { ...each, ...changes } : each)));
  return { id, update, dismiss: () => dismiss(id) };
}

export function useToast() {
  return { toasts: useSyncExternalStore(subscribe, () => toasts), toast, dismiss };
}
