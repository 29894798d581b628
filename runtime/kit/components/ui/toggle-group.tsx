import * as Radix from "@radix-ui/react-toggle-group";
import type { VariantProps } from "class-variance-authority";
import { createContext, use } from "react";
import { cn, type Props } from "../../lib/part";
import { toggleVariants } from "./toggle";

type Look = VariantProps<typeof toggleVariants>;

const Shared = createContext<Look>({});

export function ToggleGroup({ variant, size, className, ...props }: Props<typeof Radix.Root, Look>) {
  return <Shared value={{ variant, size }}><Radix.Root {...props} className={cn("flex items-center justify-center gap-1", className)} /></Shared>;
}

export function ToggleGroupItem({ variant, size, className, ...props }: Props<typeof Radix.Item, Look>) {
  const group = use(Shared);
  return <Radix.Item {...props} className={cn(toggleVariants({ variant: group.variant ?? variant, size: group.size ?? size }), className)} />;
}
