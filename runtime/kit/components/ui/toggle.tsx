import { Root } from "@radix-ui/react-toggle";
import { cva, type VariantProps } from "class-variance-authority";
import { cn, ICONS, type Props, RING } from "../../lib/part";

export const toggleVariants = cva(
  `inline-flex items-center justify-center gap-2 rounded-md text-sm font-medium transition-colors hover:bg-muted disabled:opacity-50 data-[state=on]:bg-accent data-[state=on]:text-accent-foreground ${RING} ${ICONS}`,
  {
    variants: {
      variant: { default: "", outline: "border border-input" },
      size: { sm: "h-9 min-w-9 px-2.5", default: "h-10 min-w-10 px-3", lg: "h-11 min-w-11 px-5" },
    },
    defaultVariants: { size: "default" },
  },
);

export function Toggle({ variant, size, className, ...props }: Props<typeof Root, VariantProps<typeof toggleVariants>>) {
  return <Root {...props} className={cn(toggleVariants({ variant, size }), className)} />;
}
