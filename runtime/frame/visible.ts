/** Decides whether a person would see anything on the page. */

const PICTURES = "img, svg, canvas, video, audio, input, select, textarea, progress, meter, iframe";
const TRANSPARENT = "rgba(0, 0, 0, 0)";

function hasText(element: Element): boolean {
  return [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
}

function shows(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  if (hasText(element)) return true;
  const { width, height } = element.getBoundingClientRect();
  if (!width || !height) return false;
  if (element.matches(PICTURES)) return true;
  const style = getComputedStyle(element);
  if (style.backgroundImage.includes("url(")) return true;
  // A backdrop with nothing on it is what a broken app looks like.
  if (width >= document.body.clientWidth && height >= innerHeight) return false;
  return style.backgroundColor !== TRANSPARENT || style.backgroundImage !== "none" || style.borderWidth !== "0px";
}

export function showsSomething(): boolean {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) if (shows(walker.currentNode as Element)) return true;
  return false;
}
