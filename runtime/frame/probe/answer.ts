/** Answers what Python asks of a hidden copy, or a test of the preview. It is loaded on the first question. */

import type { Query } from "../../messages.gen";
import { advance } from "../browser/frozen";
import { locate } from "./find";
import { outline } from "./outline";
import { scroll, survey } from "./survey";

const SETTLE_MS = 150;
const RESIZE_MS = 50;

export async function answer(query: Query, later: typeof setTimeout, painted: () => Promise<void>): Promise<string> {
  const settle = (milliseconds = SETTLE_MS): Promise<void> => new Promise((resolve) => later(resolve, milliseconds));
  switch (query.type) {
    case "act":
      await (await import("./act")).act(query.step);
      await settle();
      return document.body.innerText;
    case "look":
      await settle();
      return outline();
    case "find":
      return JSON.stringify(await locate(query, painted));
    case "advance":
      await advance(query.milliseconds);
      await painted();
      return "done";
    case "audit":
      // A resize reaches the page by another way than this question, and may be later.
      // oxlint-disable-next-line no-await-in-loop
      for (let tries = 0; tries < 40 && innerWidth !== query.width; tries++) await settle(RESIZE_MS / 2);
      await settle(RESIZE_MS);
      return JSON.stringify(await (await import("./audit")).audit(query.rules));
    case "scroll":
      return JSON.stringify(await scroll(query.to, () => settle(RESIZE_MS)));
    case "describe-styles":
      return JSON.stringify((await import("../../styles/project")).describeStyles(query.styles));
    case "survey":
      return JSON.stringify(survey(query.selected));
  }
}
