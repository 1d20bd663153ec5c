import assert from "node:assert/strict";
import { Session } from "node:inspector";

// The debugger hears of every script, whether it is imported or required.
const loaded = new Set<string>();
const session = new Session();
session.connect();
session.on("Debugger.scriptParsed", ({ params }) => {
  const name = params.url.match(/.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1];
  if (name) loaded.add(name);
});
session.post("Debugger.enable");
await import("pawl");
session.disconnect();

assert.deepEqual([...loaded].sort(), ["immer", "pawl", "uuid", "zod"]);
console.log('Importing "pawl" loaded only immer, uuid and zod.');
