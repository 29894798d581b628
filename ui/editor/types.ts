/** Gives Monaco the declarations of the packages that the draft imports, and of no others. */

import { monaco } from "./monaco";

const ASSETS = ["css", "svg", "png", "jpg", "jpeg", "gif", "webp", "avif", "mp3", "wav", "mp4", "woff2", "ttf"];
const AMBIENT = [
  ...ASSETS.map((suffix) => `declare module "*.${suffix}" { const url: string; export default url }`),
  `declare module "*.json" { const data: any; export default data }`,
  `declare module "next/font/google";`,
  `interface Window { storage: any; fs: any; claude: { complete(prompt: string): Promise<string> } }`,
].join("\n");

async function read<T>(name: string | number): Promise<T> {
  return (await (await fetch(`/kit/types/${name}.json`)).json()) as T;
}

const index = read<Record<string, { file: number; needs: string[] }>>("index");
const wanted = new Set<string>();
const libraries = [{ filePath: "file:///ambient.d.ts", content: AMBIENT }];

function groupsOf(specifier: string): string[] {
  if (/^(@\/|next\/|maquette$)/.test(specifier)) return ["", "/index"].map((end) => `@kit/${specifier.replace(/^@\//, "")}${end}`);
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  return [name, `@types/${name}`];
}

export async function loadTypesFor(sources: string[]): Promise<void> {
  const groups = await index;
  const files: number[] = [];
  const want = (name: string): void => {
    if (wanted.has(name) || !Object.hasOwn(groups, name)) return;
    wanted.add(name);
    files.push(groups[name]?.file ?? 0);
    groups[name]?.needs.forEach(want);
  };
  want("@types/react");
  for (const source of sources) {
    for (const [, specifier = ""] of source.matchAll(/\b(?:from|import)\s*\(?["']([^."'][^"'\n]*)["']/g)) groupsOf(specifier).forEach(want);
  }
  if (!files.length) return;
  for (const group of await Promise.all(files.map(read<Record<string, string>>))) {
    for (const [path, content] of Object.entries(group)) libraries.push({ filePath: monaco.Uri.file(path).toString(true), content });
  }
  for (const defaults of [monaco.typescript.typescriptDefaults, monaco.typescript.javascriptDefaults]) defaults.setExtraLibs(libraries);
}
