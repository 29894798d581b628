import { useState } from "react";
import { ArrowRight, BellOff, CalendarCheck, Check, Globe, Sunrise } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/input";
import { Label } from "@/components/ui/label";
import { Switch } from "@/components/ui/switch";

export const title = "Daybreak";

const FEATURES = [
  { icon: CalendarCheck, name: "One plan for the day", text: "Tasks and meetings sit on the same timeline, so you can see what really fits." },
  { icon: BellOff, name: "Guarded focus time", text: "Your best two hours are held for deep work before anyone can book them." },
  { icon: Globe, name: "Kind to every time zone", text: "Meetings are offered only at hours that are decent for everyone in them." },
];
const PLANS = [
  { name: "Solo", price: 0, perks: ["One calendar", "A daily plan", "Focus timer"] },
  { name: "Pro", price: 10, perks: ["Every calendar", "Guarded focus time", "Weekly review"], favoured: true },
  { name: "Team", price: 20, perks: ["All of Pro", "Shared quiet hours", "Admin controls"] },
];
const DAY = [
  { time: "8:30", name: "Plan the day", look: "min-h-12 bg-stone-100 dark:bg-stone-800" },
  { time: "9:00", name: "Focus: write the proposal", look: "min-h-28 bg-primary text-primary-foreground" },
  { time: "11:00", name: "Design review", look: "min-h-16 bg-amber-100 dark:bg-amber-950" },
  { time: "12:00", name: "Lunch, away from the desk", look: "min-h-12 bg-emerald-100 dark:bg-emerald-950" },
];

export default function App() {
  const [yearly, setYearly] = useState(true);
  const [joined, setJoined] = useState(false);

  return (
    <div className="min-h-screen bg-orange-50/60 text-foreground dark:bg-background">
      <div className="mx-auto max-w-6xl px-6">
        <nav className="flex h-20 items-center gap-6 text-sm font-medium">
          <span className="mr-auto flex items-center gap-2 text-lg font-semibold"><Sunrise className="text-primary" /> {title}</span>
          <a href="#features" className="hidden hover:text-primary sm:block">Features</a>
          <a href="#prices" className="hover:text-primary">Prices</a>
          <Button asChild size="sm"><a href="#join">Get started</a></Button>
        </nav>

        <header id="join" className="grid items-center gap-12 py-12 md:grid-cols-[3fr_2fr] md:py-20">
          <div className="space-y-6">
            <h1 className="text-5xl font-bold leading-[1.05] tracking-tight lg:text-7xl">
              A calendar that <span className="text-primary">guards your mornings</span>
            </h1>
            <p className="max-w-md text-lg text-muted-foreground">{title} plans each day around the work that matters, and fits the meetings in after.</p>
            {joined ? (
              <p role="status" className="flex h-11 items-center gap-2 font-medium"><Check className="text-primary" /> You are on the list.</p>
            ) : (
              <form className="flex max-w-md gap-2" onSubmit={(event) => { event.preventDefault(); setJoined(true); }}>
                <Input required type="email" aria-label="Email" placeholder="you@example.com" className="h-11" />
                <Button size="lg" className="px-5">Try it free <ArrowRight /></Button>
              </form>
            )}
          </div>
          <Card className="space-y-2 rounded-3xl p-6 shadow-xl shadow-orange-900/10 md:rotate-2">
            <p className="pb-2 font-semibold">Tuesday</p>
            {DAY.map(({ time, name, look }) => (
              <div key={time} className="flex gap-4 text-sm">
                <span className="w-10 pt-3 text-right tabular-nums text-muted-foreground">{time}</span>
                <span className={`flex-1 rounded-xl p-3 font-medium ${look}`}>{name}</span>
              </div>
            ))}
          </Card>
        </header>

        <section id="features" className="grid gap-10 py-12 md:grid-cols-3">
          {FEATURES.map(({ icon: Icon, name, text }) => (
            <div key={name} className="space-y-2">
              <Icon className="mb-4 size-10 rounded-xl bg-primary/10 p-2 text-primary" />
              <h2 className="text-lg font-semibold">{name}</h2>
              <p className="text-muted-foreground">{text}</p>
            </div>
          ))}
        </section>

        <section id="prices" className="space-y-8 py-16">
          <div className="flex flex-wrap items-center justify-between gap-4">
            <h2 className="text-3xl font-bold tracking-tight">Plain prices</h2>
            <Label className="flex items-center gap-3">Pay yearly, save 20% <Switch checked={yearly} onCheckedChange={setYearly} /></Label>
          </div>
          <div className="grid gap-4 md:grid-cols-3">
            {PLANS.map(({ name, price, perks, favoured }) => (
              <Card key={name} className={`space-y-5 rounded-2xl p-7 ${favoured ? "ring-2 ring-primary" : ""}`}>
                <h3 className="font-semibold">{name}</h3>
                <p><span className="text-4xl font-bold">${yearly ? price * 0.8 : price}</span> <span className="text-muted-foreground">a month</span></p>
                <ul className="space-y-2 text-sm">
                  {perks.map((perk) => <li key={perk} className="flex items-center gap-2"><Check className="size-4 text-primary" /> {perk}</li>)}
                </ul>
                <Button asChild variant={favoured ? "default" : "outline"} className="w-full"><a href="#join">Choose {name}</a></Button>
              </Card>
            ))}
          </div>
        </section>
        <footer className="border-t py-8 text-sm text-muted-foreground">{title}. Made for quiet mornings.</footer>
      </div>
    </div>
  );
}
