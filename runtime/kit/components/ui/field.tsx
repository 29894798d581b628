import { cn, part, type Props, QUIET } from "../../lib/part";
import { Label } from "./label";

const LAYOUTS = { vertical: "flex-col", horizontal: "flex-row items-center", responsive: "flex-col md:flex-row md:items-center" };

export function Field({ orientation = "vertical", className, ...props }: Props<"div", { orientation?: keyof typeof LAYOUTS }>) {
  return <div role="group" {...props} className={cn("flex w-full gap-3 data-[invalid=true]:text-destructive", LAYOUTS[orientation], className)} />;
}

export const FieldSet = part("fieldset", "flex flex-col gap-6");
export const FieldGroup = part("div", "flex w-full flex-col gap-7");
export const FieldContent = part("div", "flex flex-1 flex-col gap-1.5");
export const FieldLabel = part(Label, "flex w-fit items-center gap-2 leading-snug");
export const FieldTitle = part("div", "flex w-fit items-center gap-2 text-sm font-medium");
export const FieldDescription = part("p", QUIET);
export const FieldSeparator = part("div", `flex items-center ${QUIET} before:h-px before:flex-1 before:bg-border after:h-px after:flex-1 after:bg-border [&:not(:empty)]:gap-2`);

export function FieldLegend({ variant, className, ...props }: Props<"legend", { variant?: "legend" | "label" }>) {
  return <legend {...props} className={cn("mb-3 font-medium", variant === "label" && "text-sm", className)} />;
}

export function FieldError({ errors = [], children, className, ...props }: Props<"div", { errors?: Array<{ message?: string } | undefined> }>) {
  const content = children ?? [...new Set(errors.map((error) => error?.message))].join(" ").trim();
  return content ? <div role="alert" {...props} className={cn("text-sm text-destructive", className)}>{content}</div> : null;
}
