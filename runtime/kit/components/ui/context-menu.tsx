import * as Radix from "@radix-ui/react-context-menu";
import { menuParts } from "../../lib/menu";

export const {
  Root: ContextMenu,
  Trigger: ContextMenuTrigger,
  Group: ContextMenuGroup,
  Portal: ContextMenuPortal,
  Sub: ContextMenuSub,
  RadioGroup: ContextMenuRadioGroup,
} = Radix;
export const {
  Content: ContextMenuContent,
  SubContent: ContextMenuSubContent,
  SubTrigger: ContextMenuSubTrigger,
  Item: ContextMenuItem,
  CheckboxItem: ContextMenuCheckboxItem,
  RadioItem: ContextMenuRadioItem,
  Label: ContextMenuLabel,
  Separator: ContextMenuSeparator,
  Shortcut: ContextMenuShortcut,
} = menuParts(Radix, {});
