import { cn, ICONS, part, type Props, QUIET } from "../../lib/part";
import { Button } from "./button";

const BARE = "min-w-0 flex-1 bg-transparent px-3 py-2 text-sm outline-none placeholder:text-muted-foreground";
const PLACES = {
  "inline-start": "order-first pl-3",
  "inline-end": "order-last pr-3",
  "block-start": "order-first w-full px-3 pt-3",
  "block-end": "order-last w-full px-3 pb-3",
};

export const InputGroup = part("div", "flex min-h-10 w-full items-center rounded-md border border-input bg-background focus-within:ring-2 focus-within:ring-ring has-[>[data-align^=block]]:flex-wrap", { role: "group" });
export const InputGroupInput = part("input", BARE);
export const InputGroupTextarea = part("textarea", `${BARE} resize-none`);
export const InputGroupText = part("span", `flex items-center gap-2 ${QUIET} ${ICONS}`);
export const InputGroupButton = part(Button, "h-7 min-w-7", { type: "button", variant: "ghost", size: "xs" });

export function InputGroupAddon({ align = "inline-start", className, ...props }: Props<"div", { align?: keyof typeof PLACES }>) {
  return <div data-align={align} {...props} className={cn("flex items-center gap-2", QUIET, ICONS, PLACES[align], className)} />;
}
