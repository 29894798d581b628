/** What the kit's components are made with. */

import { type ClassValue, clsx } from "clsx";
import { Slot } from "@radix-ui/react-slot";
import type { ComponentProps, ElementType, ReactNode } from "react";
import { twMerge } from "tailwind-merge";

export function cn(...inputs: ClassValue[]): string {
  return twMerge(clsx(inputs));
}

export type Props<T extends ElementType, More = object> = ComponentProps<T> & More;

/** `base` with these classes, which the caller's own override. */
export function part<T extends ElementType>(base: T, classes: string, defaults?: Partial<ComponentProps<T>>) {
  const Base: ElementType = base;
  return function Part({ className, ...props }: Props<T, { asChild?: boolean }>): ReactNode {
    if (typeof base !== "string") return <Base {...defaults} {...props} className={cn(classes, className)} />;
    const { asChild, ...plain } = props;
    const Tag: ElementType = asChild ? Slot : Base;
    return <Tag {...defaults} {...plain} className={cn(classes, className)} />;
  };
}

/** A part that is drawn over the page. */
export function floating<T extends ElementType>(Portal: ElementType, base: T, classes: string, defaults?: Partial<ComponentProps<T>>) {
  const Content: ElementType = part(base, classes, defaults);
  const Outside: ElementType = Portal;
  return function Floating(props: ComponentProps<T>): ReactNode {
    return <Outside><Content {...props} /></Outside>;
  };
}

export const RING = "ring-offset-background focus-visible:outline-none focus-visible:ring-2 focus-visible:ring-ring focus-visible:ring-offset-2";
export const DISABLED = "disabled:cursor-not-allowed disabled:opacity-50";
export const ICONS = "[&_svg]:pointer-events-none [&_svg]:shrink-0 [&_svg:not([class*=size-]):not([class*=h-])]:size-4";
export const FIELD = `w-full rounded-md border border-input bg-background px-3 py-2 text-sm placeholder:text-muted-foreground ${RING} ${DISABLED}`;
export const FADE = "data-[state=open]:animate-in data-[state=open]:fade-in-0 data-[state=closed]:animate-out data-[state=closed]:fade-out-0";
export const POPUP = `z-50 rounded-md border border-border bg-popover text-popover-foreground shadow-md outline-none ${FADE} data-[state=open]:zoom-in-95 data-[state=closed]:zoom-out-95`;
export const BACKDROP = `fixed inset-0 z-50 bg-black/80 ${FADE}`;
export const MODAL = `fixed inset-0 z-50 m-auto grid h-fit w-full max-w-lg gap-4 border border-border bg-background p-6 shadow-lg outline-none duration-200 sm:rounded-lg ${FADE} data-[state=open]:zoom-in-95`;
export const MODAL_HEADER = "flex flex-col gap-1.5 text-center sm:text-left";
export const MODAL_FOOTER = "flex flex-col-reverse gap-2 sm:flex-row sm:justify-end";
export const MODAL_TITLE = "text-lg font-semibold leading-none tracking-tight";
export const QUIET = "text-sm text-muted-foreground";
export const CLOSE = `absolute right-4 top-4 rounded-sm opacity-70 transition-opacity hover:opacity-100 ${RING}`;
export const ROW = `relative flex cursor-default select-none items-center gap-2 rounded px-2 py-1.5 text-sm outline-none focus:bg-accent focus:text-accent-foreground data-[disabled]:pointer-events-none data-[disabled]:opacity-50 ${ICONS}`;
export const RULE = "-mx-1 my-1 h-px bg-border";
export const SHORTCUT = "ml-auto text-xs tracking-widest text-muted-foreground";
