import * as Radix from "@radix-ui/react-dropdown-menu";
import { menuParts } from "../../lib/menu";

export const {
  Root: DropdownMenu,
  Trigger: DropdownMenuTrigger,
  Group: DropdownMenuGroup,
  Portal: DropdownMenuPortal,
  Sub: DropdownMenuSub,
  RadioGroup: DropdownMenuRadioGroup,
} = Radix;
export const {
  Content: DropdownMenuContent,
  SubContent: DropdownMenuSubContent,
  SubTrigger: DropdownMenuSubTrigger,
  Item: DropdownMenuItem,
  CheckboxItem: DropdownMenuCheckboxItem,
  RadioItem: DropdownMenuRadioItem,
  Label: DropdownMenuLabel,
  Separator: DropdownMenuSeparator,
  Shortcut: DropdownMenuShortcut,
} = menuParts(Radix, { sideOffset: 4 });
