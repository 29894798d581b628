import * as Radix from "@radix-ui/react-radio-group";
import { DISABLED, part, RING } from "../../lib/part";

export const RadioGroup = part(Radix.Root, "grid gap-2");
export const RadioGroupItem = part(Radix.Item, `aspect-square h-4 w-4 shrink-0 rounded-full border border-primary text-primary ${RING} ${DISABLED}`, {
  children: <Radix.Indicator className="mx-auto block size-2 rounded-full bg-current" />,
});
