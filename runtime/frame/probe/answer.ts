/** Answers what Python asks of a hidden copy. It is loaded on the first question. */

import type { Query } from "../../messages.gen";
import { act } from "./act";
import { outline } from "./outline";

const SETTLE_MS = 150;

export async function answer(query: Query, later: typeof setTimeout): Promise<string> {
  if (query.type === "act") await act(query.step);
  await new Promise((resolve) => later(resolve, SETTLE_MS));
  return query.type === "look" ? outline() : document.body.innerText;
}
