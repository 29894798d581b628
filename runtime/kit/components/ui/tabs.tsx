import * as Radix from "@radix-ui/react-tabs";
import { part, RING } from "../../lib/part";

export const Tabs = Radix.Root;
export const TabsList = part(Radix.List, "inline-flex h-10 items-center justify-center rounded-md bg-muted p-1 text-muted-foreground");
export const TabsTrigger = part(
  Radix.Trigger,
  `inline-flex items-center justify-center whitespace-nowrap rounded px-3 py-1.5 text-sm font-medium transition-all disabled:opacity-50 data-[state=active]:bg-background data-[state=active]:text-foreground data-[state=active]:shadow-sm ${RING}`,
);
export const TabsContent = part(Radix.Content, `mt-2 ${RING}`);
