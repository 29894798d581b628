import { Drawer as Vaul } from "vaul";
import { cn, MODAL_HEADER, MODAL_TITLE, part, type Props, QUIET } from "../../lib/part";

export const { Root: Drawer, Trigger: DrawerTrigger, Portal: DrawerPortal, Close: DrawerClose } = Vaul;
export const DrawerOverlay = part(Vaul.Overlay, "fixed inset-0 z-50 bg-black/80");
export const DrawerHeader = part("div", `${MODAL_HEADER} p-4`);
export const DrawerFooter = part("div", "mt-auto flex flex-col gap-2 p-4");
export const DrawerTitle = part(Vaul.Title, MODAL_TITLE);
export const DrawerDescription = part(Vaul.Description, QUIET);

const LOOK = cn(
  "group/drawer fixed inset-0 z-50 flex flex-col border border-border bg-background outline-none",
  "data-[vaul-drawer-direction=bottom]:top-auto data-[vaul-drawer-direction=bottom]:rounded-t-[10px]",
  "data-[vaul-drawer-direction=top]:bottom-auto data-[vaul-drawer-direction=top]:rounded-b-[10px]",
  "data-[vaul-drawer-direction=left]:right-auto data-[vaul-drawer-direction=left]:w-96",
  "data-[vaul-drawer-direction=right]:left-auto data-[vaul-drawer-direction=right]:w-96",
);

export function DrawerContent({ className, children, ...props }: Props<typeof Vaul.Content>) {
  return (
    <DrawerPortal>
      <DrawerOverlay />
      <Vaul.Content {...props} className={cn(LOOK, className)}>
        <div className="mx-auto mt-4 hidden h-2 w-[100px] rounded-full bg-muted group-data-[vaul-drawer-direction=bottom]/drawer:block" />
        {children}
      </Vaul.Content>
    </DrawerPortal>
  );
}
