import { cva, type VariantProps } from "class-variance-authority";
import { cn, part, type Props, RING } from "../../lib/part";

export const badgeVariants = cva(`inline-flex items-center rounded-full border border-transparent px-2.5 py-0.5 text-xs font-semibold transition-colors ${RING}`, {
  variants: {
    variant: {
      default: "bg-primary text-primary-foreground",
      secondary: "bg-secondary text-secondary-foreground",
      destructive: "bg-destructive text-destructive-foreground",
      outline: "border-border text-foreground",
    },
  },
  defaultVariants: { variant: "default" },
});

export type BadgeProps = Props<"span", VariantProps<typeof badgeVariants> & { asChild?: boolean }>;

const Span = part("span", "");

export function Badge({ variant, className, ...props }: BadgeProps) {
  return <Span {...props} className={cn(badgeVariants({ variant }), className)} />;
}
