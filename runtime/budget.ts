/** Returns a test that passes until `most` has been spent within one period. */
export function budget(most: number, periodMs = 1000): (cost?: number) => boolean {
  let began = 0;
  let spent = 0;
  return (cost = 1) => {
    const now = performance.now();
    if (now - began > periodMs) [began, spent] = [now, 0];
    return (spent += cost) <= most;
  };
}
