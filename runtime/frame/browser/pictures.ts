/** Puts another picture in place of one that did not load. */

/** The app's own fallback comes first. `standIn` is not called if that has changed the picture. */
export function replaceFailed(image: HTMLImageElement, standIn: () => string): void {
  const address = image.getAttribute("src");
  setTimeout(() => {
    if (image.getAttribute("src") !== address) return;
    image.removeAttribute("srcset");
    image.src = standIn();
  });
}
