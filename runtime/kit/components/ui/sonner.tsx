import { Toaster as Sonner, type ToasterProps } from "sonner";

export { toast } from "sonner";

const LOOK = { toast: "!border-border !bg-background !text-foreground", description: "!text-muted-foreground" };

export function Toaster(props: ToasterProps) {
  return <Sonner toastOptions={props.richColors ? {} : { classNames: LOOK }} {...props} />;
}
