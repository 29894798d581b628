import { Command as Cmdk } from "cmdk";
import { Search } from "lucide-react";
import { cn, DISABLED, ICONS, part, type Props, SHORTCUT } from "../../lib/part";
import { Dialog, DialogContent, DialogTitle } from "./dialog";

export const Command = part(Cmdk, "flex h-full w-full flex-col overflow-hidden rounded-md bg-popover text-popover-foreground");
export const CommandList = part(Cmdk.List, "max-h-[300px] overflow-y-auto overflow-x-hidden");
export const CommandEmpty = part(Cmdk.Empty, "py-6 text-center text-sm");
export const CommandGroup = part(Cmdk.Group, "p-1 [&>[cmdk-group-heading]]:px-2 [&>[cmdk-group-heading]]:py-1.5 [&>[cmdk-group-heading]]:text-xs [&>[cmdk-group-heading]]:font-medium [&>[cmdk-group-heading]]:text-muted-foreground");
export const CommandItem = part(Cmdk.Item, `flex cursor-default select-none items-center gap-2 rounded px-2 py-1.5 text-sm aria-disabled:opacity-50 aria-selected:bg-accent aria-selected:text-accent-foreground ${ICONS}`);
export const CommandSeparator = part(Cmdk.Separator, "h-px bg-border");
export const CommandShortcut = part("span", SHORTCUT);

export function CommandInput({ className, ...props }: Props<typeof Cmdk.Input>) {
  return (
    <div className="flex items-center gap-2 border-b border-border px-3">
      <Search className="size-4 shrink-0 opacity-50" />
      <Cmdk.Input {...props} className={cn("h-11 w-full bg-transparent text-sm outline-none placeholder:text-muted-foreground", DISABLED, className)} />
    </div>
  );
}

export function CommandDialog({ title = "Commands", children, ...props }: Props<typeof Dialog, { title?: string }>) {
  return (
    <Dialog {...props}>
      <DialogContent aria-describedby={undefined} className="overflow-hidden p-0">
        <DialogTitle className="sr-only">{title}</DialogTitle>
        <Command>{children}</Command>
      </DialogContent>
    </Dialog>
  );
}
