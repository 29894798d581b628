import { cn, ICONS, part, type Props } from "../../lib/part";
import { Separator } from "./separator";

const JOINED = {
  horizontal: "[&>*:not(:first-child)]:rounded-l-none [&>*:not(:first-child)]:border-l-0 [&>*:not(:last-child)]:rounded-r-none",
  vertical: "flex-col [&>*:not(:first-child)]:rounded-t-none [&>*:not(:first-child)]:border-t-0 [&>*:not(:last-child)]:rounded-b-none",
};

export function ButtonGroup({ orientation = "horizontal", className, ...props }: Props<"div", { orientation?: keyof typeof JOINED }>) {
  return <div role="group" {...props} className={cn("flex w-fit items-stretch has-[>[role=group]]:gap-2 [&>*:focus-visible]:z-10", JOINED[orientation], className)} />;
}

export const ButtonGroupText = part("div", `flex items-center gap-2 rounded-md border border-input bg-muted px-4 text-sm font-medium ${ICONS}`);
export const ButtonGroupSeparator = part(Separator, "h-auto self-stretch", { orientation: "vertical" });
