import { part } from "../../lib/part";

export const Kbd = part("kbd", "inline-flex h-5 min-w-5 select-none items-center justify-center gap-1 rounded bg-muted px-1 font-sans text-xs font-medium text-muted-foreground [&_svg]:size-3");
export const KbdGroup = part("span", "inline-flex items-center gap-1");
