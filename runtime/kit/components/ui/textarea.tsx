import { FIELD, part } from "../../lib/part";

export const Textarea = part("textarea", `${FIELD} flex min-h-[80px]`);
