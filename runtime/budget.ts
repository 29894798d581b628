/** Returns a test that passes at most `perSecond` times in each second. */
export function budget(perSecond: number): () => boolean {
  let began = 0;
  let spent = 0;
  return () => {
    const now = performance.now();
    if (now - began > 1000) [began, spent] = [now, 0];
    return ++spent <= perSecond;
  };
}
