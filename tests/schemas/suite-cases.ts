// Runs the JSON Schema Test Suite through `tool()`.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type JsonSchema, tool } from "pawl";

interface Group {
  description: string;
  schema: JsonSchema | boolean;
  tests: { description: string; data: unknown; valid: boolean }[];
}

/** One case of the suite, and whether the tool judged it as the suite does. */
export interface Outcome {
  name: string;
  valid: boolean;
  right: boolean;
}

/** The suite's folders, with the dialect of each. */
export const DRAFTS: Record<string, string> = {
  draft4: "http://json-schema.org/draft-04/schema#",
  draft6: "http://json-schema.org/draft-06/schema#",
  draft7: "http://json-schema.org/draft-07/schema#",
  "draft2019-09": "https://json-schema.org/draft/2019-09/schema",
  "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
};

/** The suite's other documents, which it serves on port 1234, and the meta-schemas. */
const REMOTE = /"\$ref":"https?:\/\/json-schema\.org|"\$schema":"http:\/\/localhost/;
const SERVED_FILES = /tree\.json|extendible-dynamic-ref\.json|detached-\w+\.json/;

const isRemote = (file: string, { schema }: Group): boolean =>
  file === "refRemote.json" ||
  REMOTE.test(JSON.stringify(schema)) ||
  (file === "dynamicRef.json" && SERVED_FILES.test(JSON.stringify(schema)));

/** A tool takes an object, so the case's schema is that of one field. Its id keeps `#` pointing at it. */
function toolSchema(draft: string, schema: Group["schema"]): JsonSchema {
  const id = { [draft === "draft4" ? "id" : "$id"]: "https://suite.example/case.json" };
  const value = typeof schema === "boolean" ? schema : { ...id, ...schema };
  return { $schema: DRAFTS[draft], type: "object", properties: { value }, required: ["value"] };
}

/** Whether the tool runs; undefined if it refuses the schema itself. */
const accepts = (schema: JsonSchema, value: unknown): Promise<boolean | undefined> =>
  tool(() => true, { name: "suite", schema })
    .invoke({ value })
    .catch((error) => (error.name === "ToolInputParsingException" ? false : undefined));

/** Runs the files directly in a folder of the suite, apart from the cases that need another document. */
export async function runFolder(folder: string, draft: string): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
    const groups: Group[] = JSON.parse(readFileSync(join(folder, file), "utf8"));
    for (const group of groups.filter((each) => !isRemote(file, each))) {
      const schema = toolSchema(draft, group.schema);
      for (const { description, data, valid } of group.tests) {
        const right = (await accepts(schema, data)) === valid;
        outcomes.push({ name: `${file}: ${group.description}: ${description}`, valid, right });
      }
    }
  }
  return outcomes;
}
