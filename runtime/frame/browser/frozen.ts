/** Time and randomness that are the same on every run, so that two pictures of an app can be compared. */

const EPOCH = Date.UTC(2026, 0, 15, 10, 9);
const STEP_MS = 100;

interface Timer {
  due: number;
  every: number | undefined;
  run: (now: number) => void;
}

const timers = new Map<number, Timer>();
const pause = setTimeout.bind(window);
let now = 0;
let count = 0;
let frozen = false;

function schedule(run: Timer["run"], delay: unknown, repeats = false): number {
  const wait = Math.max(Number(delay) || 0, 1);
  timers.set(++count, { due: now + wait, every: repeats ? wait : undefined, run });
  return count;
}

export function freeze(): void {
  frozen = true;
  let seed = 1;
  const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const cancel = (id: number): void => void timers.delete(id);
  const timer = (repeats: boolean) => (run: (...given: unknown[]) => void, delay: unknown, ...given: unknown[]) =>
    schedule(() => run(...given), delay, repeats);
  Math.random = random;
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => random() * 256));
    return array;
  };
  crypto.randomUUID = () => "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", () => Math.floor(random() * 16).toString(16)) as never;
  performance.now = () => now;
  Date.now = () => EPOCH + now;
  Object.assign(window, {
    Date: new Proxy(Date, { construct: (Real, given, target) => Reflect.construct(Real, given.length ? given : [EPOCH + now], target) }),
    setTimeout: timer(false),
    setInterval: timer(true),
    requestAnimationFrame: (run: Timer["run"]) => schedule(run, 1),
    clearTimeout: cancel,
    clearInterval: cancel,
    cancelAnimationFrame: cancel,
  });
}

/** An endless one is held at its start. */
export function endAnimations(): void {
  for (const animation of document.getAnimations()) {
    if (animation.effect?.getComputedTiming().endTime !== Infinity && animation.playbackRate) {
      animation.finish();
    } else {
      animation.pause();
      animation.currentTime = 0;
    }
  }
}

/** Lets entrances play out. Between steps React renders what the timers asked for. */
export async function advance(milliseconds: number): Promise<void> {
  for (const end = now + (frozen ? milliseconds : 0); now < end; ) {
    // oxlint-disable-next-line no-await-in-loop
    await new Promise((resolve) => pause(resolve, 4));
    endAnimations();
    now += STEP_MS;
    for (const [id, { due, every, run }] of Array.from(timers)) {
      if (due > now || !timers.delete(id)) continue;
      if (every) timers.set(id, { due: due + every, every, run });
      run(now);
    }
  }
}
