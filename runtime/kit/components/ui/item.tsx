import { cn, ICONS, part, type Props, QUIET } from "../../lib/part";

export { Separator as ItemSeparator } from "./separator";

const Row = part("div", "flex flex-wrap items-center gap-4 rounded-md border border-transparent p-4 text-sm");
const LOOKS = { default: "", outline: "border-border", muted: "bg-muted/50" };
const MEDIA = { default: "", icon: `size-8 rounded border border-border bg-muted ${ICONS}`, image: "size-10 overflow-hidden rounded [&_img]:size-full [&_img]:object-cover" };

export function Item({ variant = "default", size, className, ...props }: Props<typeof Row, { variant?: keyof typeof LOOKS; size?: "default" | "sm" }>) {
  return <Row {...props} className={cn(LOOKS[variant], size === "sm" && "gap-2.5 py-3", className)} />;
}

export function ItemMedia({ variant = "default", className, ...props }: Props<"div", { variant?: keyof typeof MEDIA }>) {
  return <div {...props} className={cn("flex shrink-0 items-center justify-center gap-2", MEDIA[variant], className)} />;
}

export const ItemGroup = part("div", "flex flex-col", { role: "list" });
export const ItemContent = part("div", "flex flex-1 flex-col gap-1");
export const ItemTitle = part("div", "flex w-fit items-center gap-2 font-medium leading-snug");
export const ItemDescription = part("p", `line-clamp-2 ${QUIET}`);
export const ItemActions = part("div", "flex items-center gap-2");
export const ItemHeader = part("div", "flex basis-full items-center justify-between gap-2");
export const ItemFooter = ItemHeader;
