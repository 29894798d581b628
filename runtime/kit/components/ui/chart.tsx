import { type ComponentType, createContext, type ReactElement, type ReactNode, use, useId } from "react";
import { ResponsiveContainer } from "recharts";
import { cn, type Props } from "../../lib/part";

export { Legend as ChartLegend, Tooltip as ChartTooltip } from "recharts";

export type ChartConfig = Record<string, { label?: ReactNode; icon?: ComponentType; color?: string; theme?: Record<"light" | "dark", string> }>;

interface Point {
  name?: string;
  dataKey?: string;
  value?: number | string;
  color?: string;
  type?: string;
  payload?: Record<string, unknown>;
}

const Config = createContext<ChartConfig>({});
const LOOK =
  "flex aspect-video justify-center text-xs [&_text[fill='#666']]:!fill-muted-foreground [&_.recharts-cartesian-grid_line[stroke='#ccc']]:stroke-border/50 [&_.recharts-curve.recharts-tooltip-cursor]:stroke-border [&_.recharts-rectangle.recharts-tooltip-cursor]:fill-muted [&_.recharts-surface]:outline-none";

/** Configs write a theme colour both with and without `hsl()`; only one form is a colour here. */
function usable(colour: string): string {
  const variable = /^(?:hsl\()?var\((--[\w-]+)\)\)?$/.exec(colour)?.[1];
  const value = variable && getComputedStyle(document.documentElement).getPropertyValue(variable);
  return value ? (/^\d/.test(value) ? `hsl(var(${variable}))` : `var(${variable})`) : colour;
}

export function ChartStyle({ id, config }: { id: string; config: ChartConfig }) {
  const variables = (mode: "light" | "dark"): string =>
    Object.entries(config).map(([key, { theme, color = theme?.[mode] }]) => (color ? `--color-${CSS.escape(key)}: ${usable(color)};` : "")).join("");
  return <style>{`[data-chart="${id}"] {${variables("light")}} .dark [data-chart="${id}"] {${variables("dark")}}`}</style>;
}

export function ChartContainer({ config = {}, className, children, ...props }: Props<"div", { config: ChartConfig; children: ReactElement }>) {
  const id = useId();
  return (
    <Config value={config}>
      <div data-chart={id} {...props} className={cn(LOOK, className)}>
        <ChartStyle id={id} config={config} />
        <ResponsiveContainer>{children}</ResponsiveContainer>
      </div>
    </Config>
  );
}

function described(config: ChartConfig, point: Point, key = ""): ChartConfig[string] {
  return config[String(point.payload?.[key])] ?? config[key] ?? {};
}

interface TooltipOptions {
  active?: boolean;
  payload?: Point[];
  label?: ReactNode;
  className?: string;
  labelClassName?: string;
  color?: string;
  indicator?: "dot" | "line" | "dashed";
  hideLabel?: boolean;
  hideIndicator?: boolean;
  nameKey?: string;
  labelKey?: string;
  labelFormatter?(label: ReactNode, payload: Point[]): ReactNode;
  formatter?(value: Point["value"], name: Point["name"], point: Point, index: number, row: Point["payload"]): ReactNode;
}

export function ChartTooltipContent({ active, payload = [], label, indicator = "dot", ...options }: TooltipOptions) {
  const config = use(Config);
  if (!active || !payload[0]) return null;
  const heading = (options.labelKey ? described(config, payload[0], options.labelKey) : config[String(label)])?.label ?? label;
  const mark = { dot: "h-2.5 w-2.5", line: "w-1 self-stretch", dashed: "self-stretch border-l-2 border-dashed !bg-transparent" }[indicator];
  return (
    <div className={cn("grid min-w-32 gap-1.5 rounded-lg border border-border/50 bg-background px-2.5 py-1.5 text-xs shadow-xl", options.className)}>
      {!options.hideLabel && <div className={cn("font-medium empty:hidden", options.labelClassName)}>{options.labelFormatter?.(heading, payload) ?? heading}</div>}
      {payload.map((point, index) => {
        const { label: name = point.name, icon: Icon } = described(config, point, options.nameKey ?? point.name);
        const colour = options.color ?? (point.payload?.fill as string | undefined) ?? point.color;
        return (
          <div key={index} className="flex items-center gap-2 [&>svg]:size-2.5">
            {options.formatter?.(point.value, point.name, point, index, point.payload) ?? (
              <>
                {Icon ? <Icon /> : !options.hideIndicator && <span className={cn("shrink-0 rounded-sm", mark)} style={{ background: colour, borderColor: colour }} />}
                <span className="flex-1 text-muted-foreground">{name}</span>
                <span className="font-mono font-medium tabular-nums text-foreground">{point.value?.toLocaleString()}</span>
              </>
            )}
          </div>
        );
      })}
    </div>
  );
}

export function ChartLegendContent(options: { payload?: Point[]; className?: string; hideIcon?: boolean; nameKey?: string; verticalAlign?: string }) {
  const config = use(Config);
  return (
    <div className={cn("flex flex-wrap items-center justify-center gap-4", options.verticalAlign === "top" ? "pb-3" : "pt-3", options.className)}>
      {options.payload?.map((point, index) => {
        const { label = point.value, icon: Icon } = described(config, point, options.nameKey ?? point.dataKey);
        return (
          <div key={index} className="flex items-center gap-1.5 [&>svg]:size-3">
            {Icon && !options.hideIcon ? <Icon /> : <span className="size-2 shrink-0 rounded-sm" style={{ background: point.color }} />}
            {label}
          </div>
        );
      })}
    </div>
  );
}
