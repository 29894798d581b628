import { useState } from "react";
import { BookOpen, ChartColumn, Check, CircleCheckBig, Droplets, Footprints, Moon, Settings } from "lucide-react";
import { Label } from "@/components/ui/label";
import { Switch } from "@/components/ui/switch";

export const title = "Habits";

const HABITS = [
  { name: "Drink water", goal: "Eight glasses", icon: Droplets, look: "bg-sky-500/15 text-sky-600" },
  { name: "Take a walk", goal: "30 minutes outside", icon: Footprints, look: "bg-amber-500/15 text-amber-600" },
  { name: "Read", goal: "Ten pages", icon: BookOpen, look: "bg-rose-500/15 text-rose-500" },
  { name: "Wind down", goal: "No screens after ten", icon: Moon, look: "bg-violet-500/15 text-violet-500" },
];
const TABS = { Today: CircleCheckBig, Week: ChartColumn, Settings };
const EARLIER_DAYS = [3, 4, 2, 4, 3, 4];

function Ring({ share }: { share: number }) {
  return (
    <div className="relative grid size-20 shrink-0 place-items-center text-lg font-semibold">
      <svg viewBox="0 0 36 36" aria-hidden className="absolute inset-0 -rotate-90 fill-none stroke-current stroke-[3.5]">
        <circle cx="18" cy="18" r="16" opacity="0.25" />
        <circle cx="18" cy="18" r="16" pathLength="1" strokeDasharray={`${share} 1`} strokeLinecap="round" className="transition-all duration-500" />
      </svg>
      {Math.round(share * 100)}%
    </div>
  );
}

export default function App() {
  const [tab, setTab] = useState("Today");
  const [done, setDone] = useState(["Drink water", "Take a walk"]);
  const [hidden, setHidden] = useState<string[]>([]);
  const toggled = (list: string[], name: string) => (list.includes(name) ? list.filter((each) => each !== name) : [...list, name]);
  const habits = HABITS.filter(({ name }) => !hidden.includes(name));
  const count = habits.filter(({ name }) => done.includes(name)).length;
  const day = (back: number, weekday: "long" | "narrow") => new Date(Date.now() - back * 864e5).toLocaleDateString("en", { weekday });

  return (
    <div className="grid min-h-screen place-items-center bg-green-100 text-foreground dark:bg-neutral-900">
      <div className="flex h-screen w-full flex-col overflow-hidden bg-neutral-50 dark:bg-background sm:h-[min(760px,94vh)] sm:w-[380px] sm:rounded-[44px] sm:border-8 sm:border-neutral-900 sm:shadow-2xl sm:dark:border-neutral-700">
        <main className="flex-1 space-y-3 overflow-y-auto p-5 pt-9">
          <header className="pb-2">
            <p className="text-sm text-muted-foreground">{day(0, "long")}</p>
            <h1 className="text-3xl font-bold tracking-tight">{tab}</h1>
          </header>

          {tab === "Today" && (
            <>
              <section className="flex items-center gap-5 rounded-3xl bg-primary p-5 text-primary-foreground">
                <Ring share={count / (habits.length || 1)} />
                <p className="text-lg font-semibold">
                  {count === habits.length ? "All done" : "Keep going"}
                  <span className="block text-sm font-normal">{count} of {habits.length} habits today</span>
                </p>
              </section>
              {habits.map(({ name, goal, icon: Icon, look }) => (
                <button key={name} aria-pressed={done.includes(name)} onClick={() => setDone(toggled(done, name))} className="group flex w-full items-center gap-4 rounded-2xl bg-card p-4 text-left shadow-sm transition active:scale-[.98]">
                  <Icon className={`size-11 rounded-xl p-2.5 ${look}`} />
                  <span className="flex-1 font-medium">{name}<span className="block text-sm font-normal text-muted-foreground">{goal}</span></span>
                  <Check className="size-7 rounded-full border-2 p-1 text-transparent group-aria-pressed:border-primary group-aria-pressed:bg-primary group-aria-pressed:text-primary-foreground" strokeWidth={3} />
                </button>
              ))}
            </>
          )}

          {tab === "Week" && (
            <ol className="flex justify-between rounded-3xl bg-card p-5 shadow-sm">
              {[...EARLIER_DAYS, count].map((total, index) => (
                <li key={index} aria-label={`${day(6 - index, "long")}: ${total} habits`} className="space-y-2 text-center text-xs text-muted-foreground">
                  <div className="flex h-44 w-7 items-end rounded-full bg-muted">
                    <div className="w-full rounded-full bg-primary" style={{ height: `${(100 * total) / HABITS.length}%` }} />
                  </div>
                  <p>{day(6 - index, "narrow")}</p>
                </li>
              ))}
            </ol>
          )}

          {tab === "Settings" && (
            <div className="divide-y rounded-3xl bg-card px-5 shadow-sm">
              {HABITS.map(({ name }) => (
                <Label key={name} className="flex items-center justify-between py-4 text-base">
                  {name} <Switch checked={!hidden.includes(name)} onCheckedChange={() => setHidden(toggled(hidden, name))} />
                </Label>
              ))}
            </div>
          )}
        </main>

        <nav className="flex border-t bg-card pb-3">
          {Object.entries(TABS).map(([name, Icon]) => (
            <button key={name} aria-current={tab === name} onClick={() => setTab(name)} className={`flex flex-1 flex-col items-center gap-1 pb-1 pt-3 text-xs font-medium ${tab === name ? "text-primary" : "text-muted-foreground"}`}>
              <Icon className="size-5" /> {name}
            </button>
          ))}
        </nav>
      </div>
    </div>
  );
}
