import { ChevronDown, ChevronLeft, ChevronRight } from "lucide-react";
import { type ChevronProps, DayButton, DayPicker, type DayPickerProps } from "react-day-picker";
import { cn } from "../../lib/part";
import { buttonVariants } from "./button";

/** Models write these for shadcn/ui's calendar, and the library has no such props. */
type Dialect = { fromYear?: number; toYear?: number; fromMonth?: Date; toMonth?: Date; initialFocus?: boolean };
export type CalendarProps = DayPickerProps & Dialect;
export const CalendarDayButton = DayButton;

const STEP = cn(buttonVariants({ variant: "outline" }), "h-7 w-7 bg-transparent p-0 opacity-50 hover:opacity-100");
const LOOK = {
  months: "relative flex w-fit flex-col gap-4 sm:flex-row",
  month: "space-y-4",
  nav: "absolute inset-x-0 top-0 flex justify-between",
  button_previous: STEP,
  button_next: STEP,
  month_caption: "flex h-7 items-center justify-center",
  caption_label: "flex items-center gap-1 text-sm font-medium",
  dropdowns: "flex gap-2",
  dropdown_root: "relative",
  dropdown: "absolute inset-0 opacity-0",
  weekday: "w-9 text-[0.8rem] font-normal text-muted-foreground",
  month_grid: "border-separate border-spacing-y-1",
  day: "p-0 text-center text-sm",
  day_button: cn(buttonVariants({ variant: "ghost" }), "h-9 w-9 p-0 font-normal"),
  today: "[&:not([aria-selected])>button]:bg-accent",
  selected: "[&>button]:bg-primary [&>button]:text-primary-foreground",
  range_middle: "bg-accent [&>button]:!bg-transparent [&>button]:!text-accent-foreground",
  outside: "text-muted-foreground opacity-50",
  disabled: "text-muted-foreground",
  hidden: "invisible",
};

function Chevron({ orientation }: ChevronProps) {
  const Icon = orientation === "left" ? ChevronLeft : orientation === "right" ? ChevronRight : ChevronDown;
  return <Icon className="size-4" />;
}

export function Calendar({ className, classNames, components, fromYear, toYear, fromMonth, toMonth, ...props }: CalendarProps) {
  const startMonth = fromYear ? new Date(fromYear, 0) : fromMonth;
  const endMonth = toYear ? new Date(toYear, 11) : toMonth;
  return <DayPicker showOutsideDays startMonth={startMonth} endMonth={endMonth} {...props} className={cn("p-3", className)} classNames={{ ...LOOK, ...classNames }} components={{ Chevron, ...components }} />;
}
