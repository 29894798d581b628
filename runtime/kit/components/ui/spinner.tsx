import { LoaderCircle } from "lucide-react";
import { part } from "../../lib/part";

export const Spinner = part(LoaderCircle, "size-4 animate-spin", { role: "status", "aria-label": "Loading" });
