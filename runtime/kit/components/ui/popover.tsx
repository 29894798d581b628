import * as Radix from "@radix-ui/react-popover";
import { floating, POPUP } from "../../lib/part";

export const { Root: Popover, Trigger: PopoverTrigger, Anchor: PopoverAnchor, Close: PopoverClose } = Radix;
export const PopoverContent = floating(Radix.Portal, Radix.Content, `${POPUP} w-72 p-4`, { sideOffset: 4 });
