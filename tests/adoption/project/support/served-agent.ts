import { createDeepAgent } from "deepagents";
import { inTurn, ScriptedModel } from "./scripted-model.js";

export const agent = createDeepAgent({
  model: new ScriptedModel(inTurn([["write_file", { file_path: "/a.txt", content: "one" }]], "It is written")),
  interruptOn: { write_file: true },
});
