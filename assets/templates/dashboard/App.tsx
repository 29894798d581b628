import { useState } from "react";
import { Store, TrendingDown, TrendingUp } from "lucide-react";
import { Area, AreaChart, CartesianGrid, XAxis } from "recharts";
import { Badge } from "@/components/ui/badge";
import { Card, CardContent, CardHeader, CardTitle } from "@/components/ui/card";
import { ChartContainer, ChartTooltip, ChartTooltipContent } from "@/components/ui/chart";
import { Progress } from "@/components/ui/progress";
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from "@/components/ui/table";
import { Tabs, TabsList, TabsTrigger } from "@/components/ui/tabs";
import { channels, days, products } from "./data";

export const title = "Shop overview";

const money = (amount: number) => `$${Math.round(amount).toLocaleString("en")}`;
const total = (rows: typeof days, key: "revenue" | "orders" | "visitors") => rows.reduce((sum, row) => sum + row[key], 0);

const FIGURES = [
  { label: "Revenue", of: (rows: typeof days) => total(rows, "revenue"), format: money },
  { label: "Orders", of: (rows: typeof days) => total(rows, "orders"), format: (n: number) => n.toLocaleString("en") },
  { label: "Average order", of: (rows: typeof days) => total(rows, "revenue") / total(rows, "orders"), format: money },
  { label: "Conversion", of: (rows: typeof days) => total(rows, "orders") / total(rows, "visitors"), format: (n: number) => `${(n * 100).toFixed(1)}%` },
];

export default function App() {
  const [period, setPeriod] = useState(30);
  const now = days.slice(-period);
  const before = days.slice(-2 * period, -period);

  return (
    <main className="min-h-screen bg-slate-50 text-foreground dark:bg-background">
      <div className="mx-auto max-w-6xl space-y-4 p-4 sm:p-8">
        <header className="flex flex-wrap items-center gap-3 pb-2">
          <span className="grid size-10 place-items-center rounded-xl bg-primary text-primary-foreground">
            <Store className="size-5" />
          </span>
          <h1 className="mr-auto text-2xl font-semibold tracking-tight">{title}</h1>
          <Tabs value={String(period)} onValueChange={(value) => setPeriod(Number(value))}>
            <TabsList aria-label="Period">
              {[7, 30, 90].map((count) => (
                <TabsTrigger key={count} value={String(count)}>{count} days</TabsTrigger>
              ))}
            </TabsList>
          </Tabs>
        </header>

        <section className="grid grid-cols-2 gap-4 lg:grid-cols-4">
          {FIGURES.map(({ label, of, format }) => {
            const change = of(now) / of(before) - 1;
            const Trend = change < 0 ? TrendingDown : TrendingUp;
            return (
              <Card key={label} className="space-y-1 p-5">
                <h2 className="text-sm text-muted-foreground">{label}</h2>
                <p className="text-2xl font-semibold tabular-nums">{format(of(now))}</p>
                <p className={`flex items-center gap-1 text-xs font-medium ${change < 0 ? "text-rose-600 dark:text-rose-400" : "text-emerald-700 dark:text-emerald-400"}`}>
                  <Trend className="size-3.5" /> {Math.abs(change * 100).toFixed(1)}% {change < 0 ? "down" : "up"}
                </p>
              </Card>
            );
          })}
        </section>

        <section className="grid gap-4 lg:grid-cols-3">
          <Card className="min-w-0 lg:col-span-2">
            <CardHeader><CardTitle className="text-base">Daily revenue</CardTitle></CardHeader>
            <CardContent>
              <ChartContainer config={{ revenue: { label: "Revenue", color: "var(--primary)" } }} className="aspect-auto h-52">
                <AreaChart data={now} margin={{ left: 16, right: 16 }}>
                  <CartesianGrid vertical={false} />
                  <XAxis dataKey="date" tickLine={false} axisLine={false} minTickGap={40} />
                  <ChartTooltip content={<ChartTooltipContent />} />
                  <Area dataKey="revenue" type="monotone" stroke="var(--color-revenue)" strokeWidth={2} fill="var(--color-revenue)" fillOpacity={0.12} animationDuration={400} />
                </AreaChart>
              </ChartContainer>
            </CardContent>
          </Card>
          <Card>
            <CardHeader><CardTitle className="text-base">Where orders come from</CardTitle></CardHeader>
            <CardContent className="space-y-5">
              {channels.map(({ name, share }) => (
                <div key={name} className="space-y-2 text-sm">
                  <p className="flex justify-between">{name} <span className="tabular-nums text-muted-foreground">{share}%</span></p>
                  <Progress value={share} aria-label={name} className="h-1.5" />
                </div>
              ))}
            </CardContent>
          </Card>
        </section>

        <Card className="px-2">
          <Table>
            <TableHeader>
              <TableRow>
                <TableHead>Best sellers</TableHead>
                <TableHead>Stock</TableHead>
                <TableHead className="text-right">Price</TableHead>
                <TableHead className="text-right">Revenue</TableHead>
              </TableRow>
            </TableHeader>
            <TableBody>
              {products.map(({ name, stock, price, share }) => (
                <TableRow key={name}>
                  <TableCell className="font-medium">{name}</TableCell>
                  <TableCell>
                    <Badge variant={stock ? "secondary" : "destructive"} className="whitespace-nowrap">{stock ? `${stock} left` : "Sold out"}</Badge>
                  </TableCell>
                  <TableCell className="text-right tabular-nums">{money(price)}</TableCell>
                  <TableCell className="text-right tabular-nums">{money(total(now, "revenue") * share)}</TableCell>
                </TableRow>
              ))}
            </TableBody>
          </Table>
        </Card>
      </div>
    </main>
  );
}
