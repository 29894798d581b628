import { cn, part, type Props, QUIET } from "../../lib/part";

export function Table({ className, ...props }: Props<"table">) {
  return <div className="relative w-full overflow-auto"><table {...props} className={cn("w-full caption-bottom text-sm", className)} /></div>;
}

export const TableHeader = part("thead", "");
export const TableBody = part("tbody", "[&_tr:last-child]:border-0");
export const TableFooter = part("tfoot", "border-t border-border bg-muted/50 font-medium [&_tr:last-child]:border-0");
export const TableRow = part("tr", "border-b border-border transition-colors hover:bg-muted/50 data-[state=selected]:bg-muted");
export const TableHead = part("th", "h-12 px-4 text-left align-middle font-medium text-muted-foreground has-[[role=checkbox]]:pr-0");
export const TableCell = part("td", "p-4 align-middle has-[[role=checkbox]]:pr-0");
export const TableCaption = part("caption", `mt-4 ${QUIET}`);
