import * as Radix from "@radix-ui/react-menubar";
import { menuParts } from "../../lib/menu";
import { part, ROW } from "../../lib/part";

export const Menubar = part(Radix.Root, "flex h-10 items-center gap-1 rounded-md border border-border bg-background p-1");
export const MenubarTrigger = part(Radix.Trigger, `${ROW} px-3 font-medium data-[state=open]:bg-accent`);
export const {
  Menu: MenubarMenu,
  Group: MenubarGroup,
  Portal: MenubarPortal,
  Sub: MenubarSub,
  RadioGroup: MenubarRadioGroup,
} = Radix;
export const {
  Content: MenubarContent,
  SubContent: MenubarSubContent,
  SubTrigger: MenubarSubTrigger,
  Item: MenubarItem,
  CheckboxItem: MenubarCheckboxItem,
  RadioItem: MenubarRadioItem,
  Label: MenubarLabel,
  Separator: MenubarSeparator,
  Shortcut: MenubarShortcut,
} = menuParts(Radix, { align: "start", alignOffset: -4, sideOffset: 8 });
