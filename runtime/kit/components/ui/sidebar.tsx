import { PanelLeft } from "lucide-react";
import { createContext, type CSSProperties, use, useEffect, useState } from "react";
import { useIsMobile } from "../../hooks/use-mobile";
import { cn, ICONS, part, type Props } from "../../lib/part";
import { Button, type ButtonProps } from "./button";
import { Input } from "./input";
import { Sheet, SheetContent, SheetTitle } from "./sheet";
import { Skeleton } from "./skeleton";
import { Tooltip, TooltipContent, TooltipTrigger } from "./tooltip";

interface State {
  state: "expanded" | "collapsed";
  open: boolean;
  setOpen(open: boolean): void;
  openMobile: boolean;
  setOpenMobile(open: boolean): void;
  isMobile: boolean;
  toggleSidebar(): void;
}

const Shared = createContext<State | null>(null);
const NOT_AS_ICONS = "group-data-[collapsible=icon]:hidden";
const PRESSABLE = `rounded-md outline-none ring-sidebar-ring hover:bg-sidebar-accent hover:text-sidebar-accent-foreground focus-visible:ring-2 disabled:opacity-50 ${ICONS}`;
const ENTRY = `${PRESSABLE} flex w-full items-center gap-2 overflow-hidden text-left text-sm data-[active=true]:bg-sidebar-accent data-[active=true]:font-medium [&>span:last-child]:truncate`;
const CORNER = `absolute flex h-5 min-w-5 items-center justify-center ${NOT_AS_ICONS}`;

export function useSidebar(): State {
  const state = use(Shared);
  if (!state) throw new Error("A Sidebar needs a SidebarProvider around it.");
  return state;
}

export function SidebarProvider({ defaultOpen = true, open: given, onOpenChange, className, style, ...props }: Props<"div", { defaultOpen?: boolean; open?: boolean; onOpenChange?(open: boolean): void }>) {
  const [own, setOwn] = useState(defaultOpen);
  const [openMobile, setOpenMobile] = useState(false);
  const [open, isMobile] = [given ?? own, useIsMobile()];
  const setOpen = (next: boolean): void => (setOwn(next), onOpenChange?.(next));
  const toggleSidebar = (): void => (isMobile ? setOpenMobile(!openMobile) : setOpen(!open));
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => void (event.key === "b" && (event.metaKey || event.ctrlKey) && toggleSidebar());
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const widths = { "--sidebar-width": "16rem", "--sidebar-width-icon": "3rem", ...style } as CSSProperties;
  return (
    <Shared value={{ state: open ? "expanded" : "collapsed", open, setOpen, openMobile, setOpenMobile, isMobile, toggleSidebar }}>
      <div {...props} style={widths} className={cn("group/sidebar-wrapper flex min-h-svh w-full has-[[data-variant=inset]]:bg-sidebar", className)} />
    </Shared>
  );
}

interface Options {
  side?: "left" | "right";
  variant?: "sidebar" | "floating" | "inset";
  collapsible?: "offcanvas" | "icon" | "none";
}

export function Sidebar({ side = "left", variant = "sidebar", collapsible = "offcanvas", className, children, ...props }: Props<"div", Options>) {
  const { state, isMobile, openMobile, setOpenMobile } = useSidebar();
  const surface = "flex h-full flex-col bg-sidebar text-sidebar-foreground";
  if (collapsible === "none") return <div {...props} className={cn(surface, "w-[--sidebar-width]", className)}>{children}</div>;
  if (isMobile) {
    return (
      <Sheet open={openMobile} onOpenChange={setOpenMobile}>
        <SheetContent side={side} showCloseButton={false} aria-describedby={undefined} className={cn(surface, "w-72 p-0")}>
          <SheetTitle className="sr-only">Sidebar</SheetTitle>
          {children}
        </SheetContent>
      </Sheet>
    );
  }
  const folded = state === "collapsed" ? collapsible : "";
  const width = { "": "w-[--sidebar-width]", icon: "w-[--sidebar-width-icon]", offcanvas: "invisible w-0" }[folded];
  const edge = variant === "sidebar" ? (side === "left" ? "border-r" : "border-l") : folded === "offcanvas" ? "" : "p-2";
  return (
    <div data-state={state} data-collapsible={folded} data-variant={variant} data-side={side} className="group peer sticky top-0 z-10 h-svh shrink-0">
      <div {...props} className={cn("box-content h-full border-sidebar-border transition-[width] duration-200", variant !== "sidebar" && "h-[calc(100%-1rem)]", width, edge, className)}>
        <div className={cn(surface, "overflow-hidden", variant === "floating" && "rounded-lg border border-sidebar-border shadow")}>{children}</div>
      </div>
    </div>
  );
}

export function SidebarTrigger({ onClick, className, ...props }: ButtonProps) {
  const { toggleSidebar } = useSidebar();
  return (
    <Button variant="ghost" size="icon" aria-label="Toggle sidebar" {...props} className={cn("h-7 w-7", className)} onClick={(event) => (onClick?.(event), toggleSidebar())}>
      <PanelLeft />
    </Button>
  );
}

export function SidebarRail({ className, ...props }: Props<"button">) {
  const look = "absolute inset-y-0 w-1 cursor-ew-resize hover:bg-sidebar-border group-data-[side=left]:right-0 group-data-[side=right]:left-0";
  return <button aria-label="Toggle sidebar" tabIndex={-1} onClick={useSidebar().toggleSidebar} {...props} className={cn(look, className)} />;
}

export const SidebarInset = part("main", "relative flex min-w-0 flex-1 flex-col bg-background peer-data-[variant=inset]:m-2 peer-data-[variant=inset]:rounded-xl peer-data-[variant=inset]:shadow");
export const SidebarInput = part(Input, "h-8");
export const SidebarHeader = part("div", "flex flex-col gap-2 p-2");
export const SidebarFooter = SidebarHeader;
export const SidebarSeparator = part("div", "mx-2 h-px shrink-0 bg-sidebar-border");
export const SidebarContent = part("div", "flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto overflow-x-hidden");
export const SidebarGroup = part("div", "relative flex w-full min-w-0 flex-col p-2");
export const SidebarGroupLabel = part("div", `flex h-8 shrink-0 items-center px-2 text-xs font-medium text-sidebar-foreground/70 ${ICONS} ${NOT_AS_ICONS}`);
export const SidebarGroupAction = part("button", `${PRESSABLE} ${CORNER} right-3 top-3.5`);
export const SidebarGroupContent = part("div", "w-full text-sm");
export const SidebarMenu = part("ul", "flex w-full min-w-0 flex-col gap-1");
export const SidebarMenuItem = part("li", "group/menu-item relative");
export const SidebarMenuBadge = part("div", `${CORNER} pointer-events-none right-1 top-1.5 px-1 text-xs font-medium tabular-nums`);
export const SidebarMenuSub = part("ul", `mx-3.5 flex min-w-0 flex-col gap-1 border-l border-sidebar-border px-2.5 py-0.5 ${NOT_AS_ICONS}`);
export const SidebarMenuSubItem = part("li", "relative");

const Entry = part("button", `${ENTRY} p-2 group-data-[collapsible=icon]:size-8`);
const SubEntry = part("a", `${ENTRY} h-7 px-2`);
const Action = part("button", `${PRESSABLE} ${CORNER} right-1 top-1.5`);
const HEIGHTS = { sm: "h-7 text-xs", default: "h-8", lg: "h-12 group-data-[collapsible=icon]:p-0" };

interface EntryOptions {
  isActive?: boolean;
  size?: keyof typeof HEIGHTS;
  variant?: "default" | "outline";
  tooltip?: string | Props<typeof TooltipContent>;
}

export function SidebarMenuButton({ isActive, size = "default", variant, tooltip, className, ...props }: Props<typeof Entry, EntryOptions>) {
  const { open, isMobile } = useSidebar();
  const button = <Entry data-active={isActive} {...props} className={cn(HEIGHTS[size], variant === "outline" && "bg-background ring-1 ring-sidebar-border", className)} />;
  if (!tooltip) return button;
  return (
    <Tooltip>
      <TooltipTrigger asChild>{button}</TooltipTrigger>
      <TooltipContent side="right" hidden={open || isMobile} {...(typeof tooltip === "string" ? { children: tooltip } : tooltip)} />
    </Tooltip>
  );
}

export function SidebarMenuSubButton({ isActive, size, className, ...props }: Props<typeof SubEntry, { isActive?: boolean; size?: "sm" | "md" }>) {
  return <SubEntry data-active={isActive} {...props} className={cn(size === "sm" && "text-xs", className)} />;
}

export function SidebarMenuAction({ showOnHover, className, ...props }: Props<typeof Action, { showOnHover?: boolean }>) {
  return <Action {...props} className={cn(showOnHover && "opacity-0 focus-visible:opacity-100 group-hover/menu-item:opacity-100 data-[state=open]:opacity-100", className)} />;
}

export function SidebarMenuSkeleton({ showIcon, className, ...props }: Props<"div", { showIcon?: boolean }>) {
  return (
    <div {...props} className={cn("flex h-8 items-center gap-2 px-2", className)}>
      {showIcon && <Skeleton className="size-4" />}
      <Skeleton className="h-4 w-2/3" />
    </div>
  );
}
