import * as Radix from "@radix-ui/react-checkbox";
import { Check, Minus } from "lucide-react";
import { DISABLED, part, RING } from "../../lib/part";

export const Checkbox = part(
  Radix.Root,
  `peer h-4 w-4 shrink-0 rounded border border-primary data-[state=checked]:bg-primary data-[state=checked]:text-primary-foreground ${RING} ${DISABLED}`,
  {
    children: (
      <Radix.Indicator className="group/mark flex items-center justify-center">
        <Check className="size-3.5 group-data-[state=indeterminate]/mark:hidden" />
        <Minus className="size-3.5 group-data-[state=checked]/mark:hidden" />
      </Radix.Indicator>
    ),
  },
);
