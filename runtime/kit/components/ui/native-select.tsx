import { FIELD, part } from "../../lib/part";

export const NativeSelect = part("select", `${FIELD} h-10 w-fit`);
export const NativeSelectOption = part("option", "");
export const NativeSelectOptGroup = part("optgroup", "");
