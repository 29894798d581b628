import { FIELD, part } from "../../lib/part";

export const Input = part("input", `${FIELD} flex h-10 file:border-0 file:bg-transparent file:text-sm file:font-medium file:text-foreground`);
