import * as Radix from "@radix-ui/react-slider";
import { cn, type Props, RING } from "../../lib/part";

/** Models often pass one number where Radix wants a list. */
function listed(value: number | number[] | undefined): number[] | undefined {
  return value === undefined ? undefined : [value].flat();
}

export function Slider({ className, value, defaultValue, ...props }: Props<typeof Radix.Root>) {
  const upright = props.orientation === "vertical";
  return (
    <Radix.Root
      {...props}
      value={listed(value)}
      defaultValue={listed(defaultValue)}
      className={cn("relative flex touch-none select-none items-center data-[disabled]:opacity-50", upright ? "h-full min-h-44 flex-col" : "w-full", className)}
    >
      <Radix.Track className={cn("relative grow overflow-hidden rounded-full bg-secondary", upright ? "w-2" : "h-2")}>
        <Radix.Range className={cn("absolute bg-primary", upright ? "w-full" : "h-full")} />
      </Radix.Track>
      {(listed(value ?? defaultValue) ?? [0]).map((_, index) => (
        <Radix.Thumb key={index} aria-label={props["aria-label"]} className={cn("block h-5 w-5 rounded-full border-2 border-primary bg-background", RING)} />
      ))}
    </Radix.Root>
  );
}
