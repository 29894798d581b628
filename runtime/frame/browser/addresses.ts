/** Points whatever a page loads at another address: a remote one at the host, or an app's own at its exported copy. */

export type Redirect = (address: string) => string | undefined;

const IN_CSS = /(url\(\s*["']?|@import\s+["'])((?:https?:)?\/[^"')]+)/g;
const LOADING = "img, source, video, audio, track, script, link, image, use, a[download]";
const ATTRIBUTES = ["src", "srcset", "href", "poster"];

export function redirectLoads(redirect: Redirect): void {
  const inCss = (css: string): string => css.replaceAll(IN_CSS, (all, lead: string, address: string) => (redirect(address) ? lead + redirect(address) : all));
  const moved = (element: Element, name: string, value: string): string => {
    if (!ATTRIBUTES.includes(name.toLowerCase()) || !element.matches(LOADING)) return value;
    if (name.toLowerCase() !== "srcset") return redirect(value) ?? value;
    return value.replaceAll(/(?<=^|,\s*)\s*(\S*[^\s,])/g, (all, address: string) => redirect(address) ?? all);
  };

  const { setAttribute } = Element.prototype;
  Element.prototype.setAttribute = function (name, value) {
    setAttribute.call(this, name, moved(this, String(name), String(value)));
  };
  for (const { prototype } of [HTMLImageElement, HTMLMediaElement, HTMLSourceElement, HTMLScriptElement, HTMLLinkElement]) {
    for (const name of ATTRIBUTES) {
      const native = Object.getOwnPropertyDescriptor(prototype, name);
      if (!native) continue;
      Object.defineProperty(prototype, name, {
        ...native,
        set(this: Element, value: unknown) {
          native.set?.call(this, moved(this, name, String(value)));
        },
      });
    }
  }
  window.Audio = new Proxy(Audio, { construct: (Native, [source]) => (source ? new Native(redirect(String(source)) ?? source) : new Native()) });
  const { insertRule } = CSSStyleSheet.prototype;
  CSSStyleSheet.prototype.insertRule = function (rule, index) {
    return insertRule.call(this, inCss(rule), index);
  };

  // The rest is markup and CSS, which a browser reads only after this has run.
  const mend = (element: Element): void => {
    if (element instanceof HTMLStyleElement && inCss(element.textContent) !== element.textContent) element.textContent = inCss(element.textContent);
    for (const name of [...ATTRIBUTES, "style"]) {
      const value = element.getAttribute(name);
      const wanted = value && (name === "style" ? inCss(value) : moved(element, name, value));
      if (wanted && wanted !== value) setAttribute.call(element, name, wanted);
    }
  };
  new MutationObserver((records) => {
    for (const { target, addedNodes } of records) {
      const owner = target instanceof Element ? target : target.parentElement;
      if (owner) mend(owner);
      for (const node of addedNodes) if (node instanceof Element) [node, ...node.querySelectorAll(`${LOADING}, style, [style]`)].forEach(mend);
    }
  }).observe(document.documentElement, { subtree: true, childList: true, characterData: true, attributeFilter: ["style"] });
}
