import { ChevronRight, Ellipsis } from "lucide-react";
import { part, QUIET } from "../../lib/part";

export const Breadcrumb = part("nav", "", { "aria-label": "breadcrumb" });
export const BreadcrumbList = part("ol", `flex flex-wrap items-center gap-1.5 break-words sm:gap-2.5 ${QUIET}`);
export const BreadcrumbItem = part("li", "inline-flex items-center gap-1.5");
export const BreadcrumbLink = part("a", "transition-colors hover:text-foreground");
export const BreadcrumbPage = part("span", "text-foreground", { "aria-current": "page" });
export const BreadcrumbSeparator = part("li", "[&>svg]:size-3.5", { "aria-hidden": true, children: <ChevronRight /> });
export const BreadcrumbEllipsis = part("span", "flex h-9 w-9 items-center justify-center", { "aria-label": "More", children: <Ellipsis className="size-4" /> });
