import { cva, type VariantProps } from "class-variance-authority";
import { cn, ICONS, part, type Props, RING } from "../../lib/part";

const QUIETLY = "hover:bg-accent hover:text-accent-foreground";

export const buttonVariants = cva(
  `inline-flex items-center justify-center gap-2 whitespace-nowrap rounded-md text-sm font-medium transition-colors disabled:pointer-events-none disabled:opacity-50 ${RING} ${ICONS}`,
  {
    variants: {
      variant: {
        default: "bg-primary text-primary-foreground hover:bg-primary/90",
        secondary: "bg-secondary text-secondary-foreground hover:bg-secondary/80",
        destructive: "bg-destructive text-destructive-foreground hover:bg-destructive/90",
        outline: `border border-input bg-background ${QUIETLY}`,
        ghost: QUIETLY,
        link: "text-primary underline-offset-4 hover:underline",
      },
      size: {
        xs: "h-7 px-2 text-xs",
        sm: "h-9 px-3",
        default: "h-10 px-4 py-2",
        lg: "h-11 px-8",
        "icon-sm": "h-8 w-8",
        icon: "h-10 w-10",
        "icon-lg": "h-11 w-11",
      },
    },
    defaultVariants: { variant: "default", size: "default" },
  },
);

export type ButtonProps = Props<"button", VariantProps<typeof buttonVariants> & { asChild?: boolean }>;

const Plain = part("button", "");

export function Button({ variant, size, className, ...props }: ButtonProps) {
  return <Plain {...props} className={cn(buttonVariants({ variant, size }), className)} />;
}
