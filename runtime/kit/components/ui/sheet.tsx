import { cn, type Props } from "../../lib/part";
import { DialogFrame } from "./dialog";

export {
  Dialog as Sheet,
  DialogClose as SheetClose,
  DialogDescription as SheetDescription,
  DialogFooter as SheetFooter,
  DialogHeader as SheetHeader,
  DialogOverlay as SheetOverlay,
  DialogPortal as SheetPortal,
  DialogTitle as SheetTitle,
  DialogTrigger as SheetTrigger,
} from "./dialog";

const LOOK = "fixed z-50 border-border bg-background p-6 shadow-lg outline-none duration-300 data-[state=closed]:animate-out data-[state=open]:animate-in";
const SIDES = {
  top: "inset-x-0 top-0 border-b slide-in-from-top slide-out-to-top",
  bottom: "inset-x-0 bottom-0 border-t slide-in-from-bottom slide-out-to-bottom",
  left: "inset-y-0 left-0 w-3/4 border-r slide-in-from-left slide-out-to-left sm:max-w-sm",
  right: "inset-y-0 right-0 w-3/4 border-l slide-in-from-right slide-out-to-right sm:max-w-sm",
};

export function SheetContent({ side = "right", className, ...props }: Props<typeof DialogFrame, { side?: keyof typeof SIDES }>) {
  return <DialogFrame {...props} className={cn(LOOK, SIDES[side], className)} />;
}
