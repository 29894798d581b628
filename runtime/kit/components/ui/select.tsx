import * as Radix from "@radix-ui/react-select";
import { Check, ChevronDown, ChevronUp } from "lucide-react";
import { cn, FIELD, part, POPUP, type Props, ROW, RULE } from "../../lib/part";

export const { Root: Select, Group: SelectGroup, Value: SelectValue } = Radix;
export const SelectLabel = part(Radix.Label, "py-1.5 pl-8 pr-2 text-sm font-semibold");
export const SelectSeparator = part(Radix.Separator, RULE);
export const SelectScrollUpButton = part(Radix.ScrollUpButton, "flex justify-center py-1", { children: <ChevronUp className="size-4" /> });
export const SelectScrollDownButton = part(Radix.ScrollDownButton, "flex justify-center py-1", { children: <ChevronDown className="size-4" /> });

export function SelectTrigger({ size, className, children, ...props }: Props<typeof Radix.Trigger, { size?: "sm" | "default" }>) {
  const look = "flex items-center justify-between gap-2 text-left data-[placeholder]:text-muted-foreground [&>span]:line-clamp-1";
  return (
    <Radix.Trigger {...props} className={cn(FIELD, look, size === "sm" ? "h-8" : "h-10", className)}>
      {children}
      <ChevronDown className="size-4 shrink-0 opacity-50" />
    </Radix.Trigger>
  );
}

export function SelectContent({ className, children, ...props }: Props<typeof Radix.Content>) {
  const size = "max-h-[min(24rem,var(--radix-select-content-available-height))] min-w-[max(8rem,var(--radix-select-trigger-width))] overflow-hidden";
  return (
    <Radix.Portal>
      <Radix.Content position="popper" sideOffset={4} {...props} className={cn(POPUP, size, className)}>
        <SelectScrollUpButton />
        <Radix.Viewport className="p-1">{children}</Radix.Viewport>
        <SelectScrollDownButton />
      </Radix.Content>
    </Radix.Portal>
  );
}

export function SelectItem({ className, children, ...props }: Props<typeof Radix.Item>) {
  return (
    <Radix.Item {...props} className={cn(ROW, "pl-8", className)}>
      <Radix.ItemIndicator className="absolute left-2"><Check /></Radix.ItemIndicator>
      <Radix.ItemText>{children}</Radix.ItemText>
    </Radix.Item>
  );
}
