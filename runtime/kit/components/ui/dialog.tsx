import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { BACKDROP, CLOSE, cn, MODAL, MODAL_FOOTER, MODAL_HEADER, MODAL_TITLE, part, type Props, QUIET } from "../../lib/part";

export const { Root: Dialog, Trigger: DialogTrigger, Portal: DialogPortal, Close: DialogClose } = Radix;
export const DialogOverlay = part(Radix.Overlay, BACKDROP);
export const DialogHeader = part("div", MODAL_HEADER);
export const DialogFooter = part("div", MODAL_FOOTER);
export const DialogTitle = part(Radix.Title, MODAL_TITLE);
export const DialogDescription = part(Radix.Description, QUIET);

/** An overlay and a closable panel, with no look of its own. */
export function DialogFrame({ showCloseButton = true, children, ...props }: Props<typeof Radix.Content, { showCloseButton?: boolean }>) {
  return (
    <Radix.Portal>
      <DialogOverlay />
      <Radix.Content {...props}>
        {children}
        {showCloseButton && <Radix.Close aria-label="Close" className={CLOSE}><X className="size-4" /></Radix.Close>}
      </Radix.Content>
    </Radix.Portal>
  );
}

export function DialogContent({ className, ...props }: Props<typeof DialogFrame>) {
  return <DialogFrame {...props} className={cn(MODAL, className)} />;
}
