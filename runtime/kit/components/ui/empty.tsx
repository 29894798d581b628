import { cn, part, type Props, QUIET } from "../../lib/part";

export const Empty = part("div", "flex min-w-0 flex-1 flex-col items-center justify-center gap-6 rounded-lg border-dashed p-6 text-center md:p-12");
export const EmptyHeader = part("div", "flex max-w-sm flex-col items-center gap-2");
export const EmptyTitle = part("div", "text-lg font-medium tracking-tight");
export const EmptyDescription = part("div", QUIET);
export const EmptyContent = part("div", "flex w-full max-w-sm flex-col items-center gap-4 text-sm");

export function EmptyMedia({ variant, className, ...props }: Props<"div", { variant?: "default" | "icon" }>) {
  return <div {...props} className={cn("mb-2 flex items-center justify-center", variant === "icon" && "size-10 rounded-lg bg-muted", className)} />;
}
