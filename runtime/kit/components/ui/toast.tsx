import * as Radix from "@radix-ui/react-toast";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { CLOSE, cn, FADE, part, type Props } from "../../lib/part";
import { buttonVariants } from "./button";

export type ToastProps = Props<typeof Radix.Root, { variant?: "default" | "destructive" | null }>;
export type ToastActionElement = ReactElement;

export const ToastProvider = Radix.Provider;
export const ToastViewport = part(Radix.Viewport, "pointer-events-none fixed bottom-0 right-0 z-[100] flex w-full flex-col gap-2 p-4 md:max-w-[420px]");
export const ToastTitle = part(Radix.Title, "text-sm font-semibold");
export const ToastDescription = part(Radix.Description, "text-sm opacity-90");
export const ToastAction = part(Radix.Action, `${buttonVariants({ variant: "outline", size: "sm" })} bg-transparent`);
export const ToastClose = part(Radix.Close, `${CLOSE} right-2 top-2`, { "aria-label": "Close", children: <X className="size-4" /> });

export function Toast({ variant, className, ...props }: ToastProps) {
  const look = "pointer-events-auto relative flex items-center justify-between gap-4 rounded-md border p-6 pr-8 shadow-lg slide-in-from-bottom-full";
  const tone = variant === "destructive" ? "border-destructive bg-destructive text-destructive-foreground" : "border-border bg-background text-foreground";
  return <Radix.Root {...props} className={cn(look, FADE, tone, className)} />;
}
