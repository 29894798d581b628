import { useEffect, useState } from "react";
import confetti from "canvas-confetti";
import { Anchor, Bird, Cherry, Flame, Gem, Moon, Rocket, RotateCcw, Sparkle, Turtle } from "lucide-react";
import shuffle from "lodash/shuffle";
import { Button } from "@/components/ui/button";

export const title = "Pairs";

const FACES = [
  { name: "anchor", icon: Anchor, look: "text-sky-600" },
  { name: "bird", icon: Bird, look: "text-teal-600" },
  { name: "cherry", icon: Cherry, look: "text-rose-600" },
  { name: "flame", icon: Flame, look: "text-orange-500" },
  { name: "gem", icon: Gem, look: "text-violet-600" },
  { name: "moon", icon: Moon, look: "text-amber-500" },
  { name: "rocket", icon: Rocket, look: "text-indigo-600" },
  { name: "turtle", icon: Turtle, look: "text-green-600" },
];
const deal = () => shuffle([...FACES, ...FACES]);

export default function App() {
  const [cards, setCards] = useState(deal);
  const [turned, setTurned] = useState<number[]>([]);
  const [found, setFound] = useState<string[]>([]);
  const [moves, setMoves] = useState(0);
  const [best, setBest] = useState(() => Number(localStorage.getItem("best")));
  const won = found.length === FACES.length;

  useEffect(() => {
    if (turned.length < 2) return;
    const timer = setTimeout(() => setTurned([]), 900);
    return () => clearTimeout(timer);
  }, [turned]);

  function turn(index: number) {
    if (turned.length !== 1) return setTurned([index]);
    setTurned([turned[0], index]);
    setMoves(moves + 1);
    if (cards[turned[0]].name !== cards[index].name) return;
    setFound([...found, cards[index].name]);
    if (found.length + 1 < FACES.length) return;
    confetti({ particleCount: 140, spread: 80, disableForReducedMotion: true });
    const record = Math.min(best || Infinity, moves + 1);
    setBest(record);
    localStorage.setItem("best", String(record));
  }

  function restart() {
    setCards(deal());
    setTurned([]);
    setFound([]);
    setMoves(0);
  }

  return (
    <main className="grid min-h-screen place-items-center bg-pink-50 p-4 text-foreground dark:bg-background">
      <div className="w-full max-w-[min(32rem,68vh)] space-y-5">
        <header className="flex items-end gap-6">
          <h1 className="mr-auto text-4xl font-bold tracking-tight">{title}</h1>
          {Object.entries({ Moves: moves, Best: best || "–" }).map(([label, value]) => (
            <p key={label} className="text-right text-xs text-muted-foreground">
              {label}<span className="block text-2xl font-semibold tabular-nums text-foreground">{value}</span>
            </p>
          ))}
        </header>

        <div className="grid grid-cols-4 gap-3 [perspective:900px]">
          {cards.map(({ name, icon: Icon, look }, index) => {
            const up = turned.includes(index) || found.includes(name);
            const side = "absolute inset-0 grid place-items-center rounded-2xl shadow-md [backface-visibility:hidden]";
            return (
              <button key={index} aria-label={up ? name : `Card ${index + 1}`} aria-disabled={up} onClick={() => up || turn(index)}
                className={`relative aspect-square rounded-2xl outline-offset-2 transition-transform duration-300 [transform-style:preserve-3d] ${up ? "[transform:rotateY(180deg)]" : "hover:-translate-y-1"}`}>
                <span className={`${side} bg-gradient-to-br from-pink-500 to-rose-600 text-white/70`}><Sparkle className="size-1/4" /></span>
                <span className={`${side} bg-white [transform:rotateY(180deg)] ${look}`}>{up && <Icon className="size-1/2" />}</span>
              </button>
            );
          })}
        </div>

        <footer className="flex items-center justify-between gap-4">
          <p role="status" className="font-medium">{won ? `All found in ${moves} moves!` : `${found.length} of ${FACES.length} pairs found`}</p>
          <Button variant={won ? "default" : "outline"} onClick={restart}><RotateCcw /> New game</Button>
        </footer>
      </div>
    </main>
  );
}
