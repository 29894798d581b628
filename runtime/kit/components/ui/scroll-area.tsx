import * as Radix from "@radix-ui/react-scroll-area";
import { cn, part, type Props } from "../../lib/part";

export const ScrollBar = part(
  Radix.Scrollbar,
  "flex touch-none select-none p-0.5 data-[orientation=horizontal]:h-2.5 data-[orientation=vertical]:w-2.5 data-[orientation=horizontal]:flex-col",
  { children: <Radix.Thumb className="relative flex-1 rounded-full bg-border" /> },
);

export function ScrollArea({ className, children, ...props }: Props<typeof Radix.Root>) {
  return (
    <Radix.Root {...props} className={cn("relative overflow-hidden", className)}>
      <Radix.Viewport className="h-full max-h-[inherit] w-full rounded-[inherit]">{children}</Radix.Viewport>
      <ScrollBar />
      <Radix.Corner />
    </Radix.Root>
  );
}
