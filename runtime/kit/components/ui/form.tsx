import { Slot } from "@radix-ui/react-slot";
import { createContext, use, useId } from "react";
import { Controller, type ControllerProps, type FieldPath, type FieldValues, useFormContext, useFormState } from "react-hook-form";
import { cn, type Props, QUIET } from "../../lib/part";
import { Label } from "./label";

export { FormProvider as Form } from "react-hook-form";

const Name = createContext("");
const Id = createContext("");

export function FormField<Values extends FieldValues, Path extends FieldPath<Values>>(props: ControllerProps<Values, Path>) {
  return <Name value={props.name}><Controller {...props} /></Name>;
}

export function useFormField() {
  const [name, id] = [use(Name), use(Id)];
  const state = useFormContext().getFieldState(name, useFormState({ name }));
  return { ...state, name, id, formItemId: id, formDescriptionId: `${id}-description`, formMessageId: `${id}-message` };
}

export function FormItem({ className, ...props }: Props<"div">) {
  return <Id value={useId()}><div {...props} className={cn("space-y-2", className)} /></Id>;
}

export function FormLabel({ className, ...props }: Props<typeof Label>) {
  const { error, id } = useFormField();
  return <Label htmlFor={id} {...props} className={cn(error && "text-destructive", className)} />;
}

export function FormControl(props: Props<typeof Slot>) {
  const { invalid, id, formDescriptionId, formMessageId } = useFormField();
  return <Slot id={id} aria-invalid={invalid} aria-describedby={`${formDescriptionId} ${formMessageId}`} {...props} />;
}

export function FormDescription({ className, ...props }: Props<"p">) {
  return <p id={useFormField().formDescriptionId} {...props} className={cn(QUIET, className)} />;
}

export function FormMessage({ className, children, ...props }: Props<"p">) {
  const { error, formMessageId } = useFormField();
  const content = error?.message ?? children;
  return content ? <p id={formMessageId} {...props} className={cn("text-sm font-medium text-destructive", className)}>{content}</p> : null;
}
