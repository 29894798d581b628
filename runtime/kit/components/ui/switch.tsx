import * as Radix from "@radix-ui/react-switch";
import { DISABLED, part, RING } from "../../lib/part";

export const Switch = part(
  Radix.Root,
  `peer inline-flex h-6 w-11 shrink-0 items-center rounded-full border-2 border-transparent transition-colors data-[state=checked]:bg-primary data-[state=unchecked]:bg-input ${RING} ${DISABLED}`,
  { children: <Radix.Thumb className="pointer-events-none block h-5 w-5 rounded-full bg-background shadow-lg transition-transform data-[state=checked]:translate-x-5" /> },
);
