import * as Radix from "@radix-ui/react-accordion";
import { ChevronDown } from "lucide-react";
import { cn, part, type Props } from "../../lib/part";

export const Accordion = Radix.Root;
export const AccordionItem = part(Radix.Item, "border-b border-border");

export function AccordionTrigger({ className, children, ...props }: Props<typeof Radix.Trigger>) {
  return (
    <Radix.Header className="flex">
      <Radix.Trigger {...props} className={cn("flex flex-1 items-center justify-between py-4 text-left font-medium hover:underline [&[data-state=open]>svg]:rotate-180", className)}>
        {children}
        <ChevronDown className="size-4 shrink-0 transition-transform duration-200" />
      </Radix.Trigger>
    </Radix.Header>
  );
}

export function AccordionContent({ className, children, ...props }: Props<typeof Radix.Content>) {
  return (
    <Radix.Content {...props} className="overflow-hidden text-sm data-[state=closed]:animate-[accordion-up_.2s_ease-out] data-[state=open]:animate-[accordion-down_.2s_ease-out]">
      <div className={cn("pb-4", className)}>{children}</div>
    </Radix.Content>
  );
}
