import * as Radix from "@radix-ui/react-progress";
import { cn, type Props } from "../../lib/part";

export function Progress({ value, className, indicatorClassName, ...props }: Props<typeof Radix.Root, { indicatorClassName?: string }>) {
  const max = props.max || 100;
  const done = Math.min(max, Math.max(0, Number(value) || 0));
  return (
    <Radix.Root {...props} value={done} className={cn("relative h-4 w-full overflow-hidden rounded-full bg-secondary", className)}>
      <Radix.Indicator className={cn("h-full w-full bg-primary transition-transform", indicatorClassName)} style={{ transform: `translateX(${(done / max - 1) * 100}%)` }} />
    </Radix.Root>
  );
}
