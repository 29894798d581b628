import { ChevronLeft, ChevronRight } from "lucide-react";
import { cn, part, type Props } from "../../lib/part";
import { type ButtonProps, buttonVariants } from "./button";

export { BreadcrumbEllipsis as PaginationEllipsis } from "./breadcrumb";

export function PaginationLink({ isActive, size = "icon", className, ...props }: Props<"a", { isActive?: boolean; size?: ButtonProps["size"] }>) {
  const look = buttonVariants({ variant: isActive ? "outline" : "ghost", size });
  return <a aria-current={isActive ? "page" : undefined} {...props} className={cn(look, className)} />;
}

export const Pagination = part("nav", "mx-auto flex w-full justify-center", { "aria-label": "pagination" });
export const PaginationContent = part("ul", "flex items-center gap-1");
export const PaginationItem = part("li", "");
export const PaginationPrevious = part(PaginationLink, "gap-1 pl-2.5", { size: "default", children: <><ChevronLeft />Previous</> });
export const PaginationNext = part(PaginationLink, "gap-1 pr-2.5", { size: "default", children: <>Next<ChevronRight /></> });
