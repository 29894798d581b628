import type { Styles } from "../messages.gen";

/** One part of the page's CSS: a whole text, or a list of rules that mostly grows. */
export type Section = string | string[];

/** Takes classes that it has not seen before, and returns all the CSS so far. */
export type Compiler = (classes: string[]) => Section[];

export type Engine = (styles: Styles) => Promise<Compiler>;
