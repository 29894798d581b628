import * as Radix from "@radix-ui/react-alert-dialog";
import { BACKDROP, cn, MODAL, MODAL_FOOTER, MODAL_HEADER, MODAL_TITLE, part, type Props, QUIET } from "../../lib/part";
import { buttonVariants } from "./button";

export const { Root: AlertDialog, Trigger: AlertDialogTrigger, Portal: AlertDialogPortal } = Radix;
export const AlertDialogOverlay = part(Radix.Overlay, BACKDROP);
export const AlertDialogHeader = part("div", `${MODAL_HEADER} gap-3`);
export const AlertDialogFooter = part("div", MODAL_FOOTER);
export const AlertDialogTitle = part(Radix.Title, MODAL_TITLE);
export const AlertDialogDescription = part(Radix.Description, QUIET);
export const AlertDialogAction = part(Radix.Action, buttonVariants());
export const AlertDialogCancel = part(Radix.Cancel, buttonVariants({ variant: "outline" }));

export function AlertDialogContent({ className, ...props }: Props<typeof Radix.Content>) {
  return (
    <Radix.Portal>
      <AlertDialogOverlay />
      <Radix.Content {...props} className={cn(MODAL, className)} />
    </Radix.Portal>
  );
}
