/** The parts that a dropdown menu, a context menu and a menubar have in common. */

import type * as Radix from "@radix-ui/react-dropdown-menu";
import { Check, ChevronRight } from "lucide-react";
import { cn, floating, part, POPUP, type Props, ROW, RULE, SHORTCUT } from "./part";

type Names = "Portal" | "Content" | "SubContent" | "SubTrigger" | "Item" | "CheckboxItem" | "RadioItem" | "ItemIndicator" | "Label" | "Separator";
type Inset = { inset?: boolean };

export function menuParts(primitives: Record<Names, unknown>, placing: Partial<Props<typeof Radix.Content>>) {
  const Menu = primitives as Pick<typeof Radix, Names>;
  const PANEL = `${POPUP} min-w-32 max-h-[var(--radix-popper-available-height)] overflow-y-auto p-1`;
  const Mark = part(Menu.ItemIndicator, "absolute left-2 flex size-3.5 items-center justify-center");
  return {
    Content: floating(Menu.Portal, Menu.Content, PANEL, placing),
    SubContent: floating(Menu.Portal, Menu.SubContent, `${PANEL} shadow-lg`),
    Separator: part(Menu.Separator, RULE),
    Shortcut: part("span", SHORTCUT),
    Label: ({ inset, className, ...props }: Props<typeof Menu.Label, Inset>) => (
      <Menu.Label {...props} className={cn("px-2 py-1.5 text-sm font-semibold", inset && "pl-8", className)} />
    ),
    Item: ({ inset, variant, className, ...props }: Props<typeof Menu.Item, Inset & { variant?: "default" | "destructive" }>) => (
      <Menu.Item {...props} className={cn(ROW, inset && "pl-8", variant === "destructive" && "text-destructive focus:text-destructive", className)} />
    ),
    SubTrigger: ({ inset, className, children, ...props }: Props<typeof Menu.SubTrigger, Inset>) => (
      <Menu.SubTrigger {...props} className={cn(ROW, "data-[state=open]:bg-accent", inset && "pl-8", className)}>
        {children}
        <ChevronRight className="ml-auto" />
      </Menu.SubTrigger>
    ),
    CheckboxItem: ({ className, children, ...props }: Props<typeof Menu.CheckboxItem>) => (
      <Menu.CheckboxItem {...props} className={cn(ROW, "pl-8", className)}>
        <Mark><Check /></Mark>
        {children}
      </Menu.CheckboxItem>
    ),
    RadioItem: ({ className, children, ...props }: Props<typeof Menu.RadioItem>) => (
      <Menu.RadioItem {...props} className={cn(ROW, "pl-8", className)}>
        <Mark><span className="size-2 rounded-full bg-current" /></Mark>
        {children}
      </Menu.RadioItem>
    ),
  };
}
