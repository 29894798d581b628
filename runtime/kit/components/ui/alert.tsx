import { cn, part, type Props } from "../../lib/part";

const LOOK = "relative w-full rounded-lg border p-4 [&>svg]:absolute [&>svg]:left-4 [&>svg]:top-4 [&>svg~*]:pl-7 [&>svg+div]:translate-y-[-3px] [&>svg:not([class*=h-]):not([class*=size-])]:size-4";

export function Alert({ variant, className, ...props }: Props<"div", { variant?: "default" | "destructive" | null }>) {
  const tone = variant === "destructive" ? "border-destructive/50 text-destructive" : "border-border bg-background text-foreground";
  return <div role="alert" {...props} className={cn(LOOK, tone, className)} />;
}

export const AlertTitle = part("h5", "mb-1 font-medium leading-none tracking-tight");
export const AlertDescription = part("div", "text-sm [&_p]:leading-relaxed");
