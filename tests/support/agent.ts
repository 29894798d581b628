/** Drives `maquette mcp` with the official TypeScript client, and prints what it was told. */

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: "TypeScript", version: "1" });
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
const { tools } = await client.listTools();
const calls = {
  create_app: { name: "Typed" },
  write_file: { app: "Typed", path: "App.tsx", content: "export default () => <p>Hello</p>" },
  focus_pane: { session: "gone" },
  history: { app: "Typed" },
};
const answers = [];
// oxlint-disable-next-line no-await-in-loop
for (const [name, given] of Object.entries(calls)) answers.push(await client.callTool({ name, arguments: given }));
const { contents } = await client.readResource({ uri: "maquette://guide" });
console.log(JSON.stringify({ tools: tools.map(({ name }) => name), answers, contents }));
await client.close();
