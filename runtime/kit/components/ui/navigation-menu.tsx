import * as Radix from "@radix-ui/react-navigation-menu";
import { ChevronDown } from "lucide-react";
import { cn, FADE, part, POPUP, type Props } from "../../lib/part";
import { buttonVariants } from "./button";

export const { Item: NavigationMenuItem, Link: NavigationMenuLink } = Radix;
export const NavigationMenuList = part(Radix.List, "flex flex-1 list-none items-center justify-center gap-1");
export const NavigationMenuContent = part(Radix.Content, "left-0 top-0 w-full md:absolute md:w-auto");
export const NavigationMenuIndicator = part(Radix.Indicator, `top-full z-[1] h-0.5 bg-border ${FADE}`);
export const NavigationMenuViewport = part(
  Radix.Viewport,
  `${POPUP} absolute left-0 top-full mt-1.5 box-content h-[var(--radix-navigation-menu-viewport-height)] w-full overflow-hidden md:w-[var(--radix-navigation-menu-viewport-width)]`,
);

export function navigationMenuTriggerStyle(): string {
  return cn(buttonVariants({ variant: "ghost" }), "group gap-1 data-[state=open]:bg-accent/50");
}

export function NavigationMenu({ viewport = true, className, children, ...props }: Props<typeof Radix.Root, { viewport?: boolean }>) {
  return (
    <Radix.Root {...props} className={cn("relative z-10 flex max-w-max flex-1 items-center justify-center", className)}>
      {children}
      {viewport && <NavigationMenuViewport />}
    </Radix.Root>
  );
}

export function NavigationMenuTrigger({ className, children, ...props }: Props<typeof Radix.Trigger>) {
  return (
    <Radix.Trigger {...props} className={cn(navigationMenuTriggerStyle(), className)}>
      {children}
      <ChevronDown aria-hidden className="size-3 transition-transform group-data-[state=open]:rotate-180" />
    </Radix.Trigger>
  );
}
