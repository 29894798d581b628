import { Root } from "@radix-ui/react-label";
import { part } from "../../lib/part";

export const Label = part(Root, "text-sm font-medium leading-none peer-disabled:cursor-not-allowed peer-disabled:opacity-70");
