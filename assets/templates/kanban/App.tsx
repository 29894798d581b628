import { useState } from "react";
import { Ellipsis, Plus, SquareKanban } from "lucide-react";
import { Button } from "@/components/ui/button";
import { DropdownMenu, DropdownMenuContent, DropdownMenuItem, DropdownMenuSeparator, DropdownMenuTrigger } from "@/components/ui/dropdown-menu";
import { Progress } from "@/components/ui/progress";
import { useStored } from "maquette";

export const title = "Spring launch";

const COLUMNS = { "To do": "bg-slate-400", Doing: "bg-amber-500", Review: "bg-violet-500", Done: "bg-emerald-500" };
const TAGS = {
  Design: "bg-violet-100 text-violet-800 dark:bg-violet-950 dark:text-violet-200",
  Copy: "bg-amber-100 text-amber-900 dark:bg-amber-950 dark:text-amber-200",
  Build: "bg-sky-100 text-sky-900 dark:bg-sky-950 dark:text-sky-200",
};
type Task = { id: string; name: string; column: string; tag?: keyof typeof TAGS };

const FIRST: Task[] = [
  { id: "1", name: "Write the announcement email", column: "To do", tag: "Copy" },
  { id: "2", name: "Choose photographs for the press kit", column: "To do", tag: "Design" },
  { id: "3", name: "Add gift cards to the checkout", column: "To do", tag: "Build" },
  { id: "4", name: "Redraw the empty states", column: "Doing", tag: "Design" },
  { id: "5", name: "Make search forgive typos", column: "Doing", tag: "Build" },
  { id: "6", name: "Shorten the pricing page", column: "Review", tag: "Copy" },
  { id: "7", name: "Settle the spring palette", column: "Done", tag: "Design" },
  { id: "8", name: "Speed up the product gallery", column: "Done", tag: "Build" },
];

export default function App() {
  const [tasks, setTasks] = useStored("tasks", FIRST);
  const [dragged, setDragged] = useState<Task | null>(null);
  const [over, setOver] = useState("");
  const done = tasks.filter((task) => task.column === "Done").length;
  const without = (task: Task) => tasks.filter(({ id }) => id !== task.id);
  const move = (task: Task, column: string) => setTasks([...without(task), { ...task, column }]);
  const endDrag = () => { setDragged(null); setOver(""); };

  function add(column: string, form: FormData) {
    const name = String(form.get("name")).trim();
    if (name) setTasks([...tasks, { id: crypto.randomUUID(), name, column }]);
  }

  return (
    <main className="flex min-h-screen flex-col gap-6 bg-violet-50/50 p-4 text-foreground dark:bg-background sm:p-8">
      <header className="flex flex-wrap items-center gap-3">
        <SquareKanban className="size-10 rounded-xl bg-primary p-2 text-primary-foreground" />
        <h1 className="mr-auto text-2xl font-semibold tracking-tight">{title}</h1>
        <span className="text-sm text-muted-foreground">{done} of {tasks.length} done</span>
        <Progress value={(100 * done) / tasks.length} aria-label="Done" className="h-2 w-32 bg-primary/15" />
      </header>

      <div className="grid flex-1 gap-4 sm:grid-cols-2 lg:grid-cols-4">
        {Object.entries(COLUMNS).map(([column, dot]) => {
          const here = tasks.filter((task) => task.column === column);
          return (
            <section
              key={column}
              aria-label={column}
              onDragOver={(event) => { event.preventDefault(); setOver(column); }}
              onDrop={() => { if (dragged) move(dragged, column); endDrag(); }}
              className={`space-y-2 rounded-2xl bg-slate-500/10 p-3 transition-shadow ${over === column ? "ring-2 ring-primary" : ""}`}
            >
              <h2 className="flex items-center gap-2 p-1 text-sm font-semibold">
                <span className={`size-2 rounded-full ${dot}`} /> {column} <span className="font-normal text-muted-foreground">{here.length}</span>
              </h2>
              {here.map((task) => (
                <article key={task.id} draggable onDragStart={() => setDragged(task)} onDragEnd={endDrag}
                  className={`flex cursor-grab items-start gap-1 rounded-xl border bg-card p-4 pr-2 shadow-sm ${dragged === task ? "opacity-40" : ""}`}>
                  <div className="min-w-0 flex-1 space-y-3">
                    <h3 className="break-words text-sm font-medium">{task.name}</h3>
                    {task.tag && <span className={`inline-block rounded-md px-2 py-0.5 text-xs font-medium ${TAGS[task.tag]}`}>{task.tag}</span>}
                  </div>
                  <DropdownMenu>
                    <DropdownMenuTrigger asChild>
                      <Button variant="ghost" size="icon" aria-label={`Move or delete ${task.name}`} className="-mt-1 size-7 text-muted-foreground"><Ellipsis /></Button>
                    </DropdownMenuTrigger>
                    <DropdownMenuContent align="end">
                      {Object.keys(COLUMNS).filter((other) => other !== column).map((other) => (
                        <DropdownMenuItem key={other} onSelect={() => move(task, other)}>Move to {other}</DropdownMenuItem>
                      ))}
                      <DropdownMenuSeparator />
                      <DropdownMenuItem variant="destructive" onSelect={() => setTasks(without(task))}>Delete</DropdownMenuItem>
                    </DropdownMenuContent>
                  </DropdownMenu>
                </article>
              ))}
              <form action={(form) => add(column, form)} className="flex items-center gap-2 rounded-xl px-3 text-muted-foreground focus-within:bg-card focus-within:ring-2 focus-within:ring-primary">
                <Plus className="size-4 shrink-0" />
                <input name="name" aria-label={`Add a card to ${column}`} placeholder="Add a card" autoComplete="off" className="h-10 w-full bg-transparent text-sm text-foreground outline-none placeholder:text-muted-foreground" />
              </form>
            </section>
          );
        })}
      </div>
    </main>
  );
}
