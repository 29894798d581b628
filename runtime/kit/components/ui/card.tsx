import { part, QUIET } from "../../lib/part";

export const Card = part("div", "rounded-lg border border-border bg-card text-card-foreground shadow-sm");
export const CardHeader = part("div", "relative flex flex-col space-y-1.5 p-6");
export const CardTitle = part("h3", "text-2xl font-semibold leading-none tracking-tight");
export const CardDescription = part("div", QUIET);
export const CardAction = part("div", "absolute right-6 top-4");
export const CardContent = part("div", "p-6 pt-0");
export const CardFooter = part("div", "flex items-center p-6 pt-0");
