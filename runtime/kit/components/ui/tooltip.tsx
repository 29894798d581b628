import * as Radix from "@radix-ui/react-tooltip";
import { createContext, use } from "react";
import { floating, POPUP, type Props } from "../../lib/part";

const Provided = createContext(false);

export function TooltipProvider(props: Props<typeof Radix.Provider>) {
  return <Provided value><Radix.Provider delayDuration={200} {...props} /></Provided>;
}

/** Works with or without a provider above it. */
export function Tooltip(props: Props<typeof Radix.Root>) {
  const root = <Radix.Root {...props} />;
  return use(Provided) ? root : <TooltipProvider>{root}</TooltipProvider>;
}

export const TooltipTrigger = Radix.Trigger;
export const TooltipContent = floating(Radix.Portal, Radix.Content, `${POPUP} px-3 py-1.5 text-sm animate-in fade-in-0`, { sideOffset: 4 });
