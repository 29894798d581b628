import { Root } from "@radix-ui/react-separator";
import { cn, type Props } from "../../lib/part";

export function Separator({ className, ...props }: Props<typeof Root>) {
  const size = props.orientation === "vertical" ? "h-full w-px" : "h-px w-full";
  return <Root decorative {...props} className={cn("shrink-0 bg-border", size, className)} />;
}
