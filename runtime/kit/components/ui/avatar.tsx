import * as Radix from "@radix-ui/react-avatar";
import { part } from "../../lib/part";

export const Avatar = part(Radix.Root, "relative flex h-10 w-10 shrink-0 overflow-hidden rounded-full");
export const AvatarImage = part(Radix.Image, "aspect-square h-full w-full object-cover");
export const AvatarFallback = part(Radix.Fallback, "flex h-full w-full items-center justify-center rounded-full bg-muted");
