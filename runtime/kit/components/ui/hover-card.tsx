import * as Radix from "@radix-ui/react-hover-card";
import { floating, POPUP } from "../../lib/part";

export const { Root: HoverCard, Trigger: HoverCardTrigger } = Radix;
export const HoverCardContent = floating(Radix.Portal, Radix.Content, `${POPUP} w-64 p-4`, { sideOffset: 4 });
