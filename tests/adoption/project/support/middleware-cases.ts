import { RunnableLambda } from "@langchain/core/runnables";
import { Command } from "@langchain/langgraph";
import * as deep from "deepagents";
import * as lc from "langchain";
import { z } from "zod";
import { inTurn, type Reply, ScriptedModel } from "./scripted-model.js";

export const weather = lc.tool(({ city }) => `Sunny in ${city}. Ask sky@example.com for more.`, {
  name: "weather",
  description: "The weather in a city",
  schema: z.object({ city: z.string() }),
});

const failing = (times: number) => {
  let failures = 0;
  return lc.tool(
    () => {
      if (failures++ < times) throw new Error("The line is down");
      return "Connected";
    },
    { name: "dial", description: "Dials", schema: z.object({}) },
  );
};

const OSLO: Reply = [["weather", { city: "Oslo" }]];
const BOTH: Reply = [...OSLO, ["weather", { city: "Rome" }]];
const asking = (name?: string) => new ScriptedModel(inTurn(BOTH, OSLO, "Sunny all over"), name);
const answering = (text: string) => new ScriptedModel(() => text);
const classifier = (answer: unknown) => RunnableLambda.from(() => answer) as never;
const file = (content: string) => ({ content, mimeType: "text/plain", created_at: "", modified_at: "" });

function failingOnce(): ScriptedModel {
  let calls = 0;
  return new ScriptedModel(() => {
    if (calls++ === 0) throw new Error("Overloaded");
    return "Back again";
  });
}

/** A model that moderates as OpenAI's client does, and flags what mentions Rome. */
function moderator(): never {
  const create = async ({ input }: { input: string }) => ({
    results: [{ flagged: input.includes("Rome"), categories: { travel: true }, category_scores: { travel: 1 } }],
  });
  return Object.assign(asking("ChatOpenAI"), {
    client: { moderations: { create } },
    _getClientOptions: () => ({}),
  }) as never;
}

/** An agent that uses one middleware. The first model is the agent's own. */
export interface Case {
  middleware: lc.AnyAgentMiddleware[];
  model?: ScriptedModel;
  tools?: ReturnType<typeof failing>[];
  input?: object;
  /** Answers to its interrupts, in turn. */
  answers?: unknown[];
}

const EDITED = { name: "weather", args: { city: "Bergen" } };

/** By the export that each is for; a suffix after a space tells apart several for one. */
export const CASES: Record<string, () => Case> = {
  anthropicPromptCachingMiddleware: () => ({
    model: asking("ChatAnthropic"),
    middleware: [lc.anthropicPromptCachingMiddleware({ minMessagesToCache: 1 })],
  }),
  autoModeMiddleware: () => ({
    middleware: [
      lc.autoModeMiddleware({ tools: ["weather"], classifier: classifier({ nouls: { is_risky: { noul: 0.9 } } }) }),
    ],
  }),
  bedrockPromptCachingMiddleware: () => ({
    middleware: [lc.bedrockPromptCachingMiddleware({ unsupportedModelBehavior: "ignore" })],
  }),
  contextEditingMiddleware: () => ({
    middleware: [
      lc.contextEditingMiddleware({
        edits: [new lc.ClearToolUsesEdit({ trigger: { messages: 3 }, keep: { messages: 1 } })],
      }),
    ],
  }),
  createMiddleware: () => ({
    middleware: [
      lc.createMiddleware({
        name: "Counting",
        stateSchema: z.object({ replies: z.number().default(0), _calls: z.number().default(0) }),
        afterModel: { canJumpTo: ["end"], hook: ({ replies }) => ({ replies: replies + 1 }) },
        async wrapModelCall(request, handler) {
          await handler({ ...request, systemMessage: request.systemMessage.concat(`Call ${request.state._calls}.`) });
          return new Command({ update: { _calls: request.state._calls + 1 } });
        },
        wrapToolCall: async (request, handler) => new Command({ update: { messages: [await handler(request)] } }),
      }),
    ],
  }),
  dynamicSystemPromptMiddleware: () => ({
    middleware: [lc.dynamicSystemPromptMiddleware((state) => `There are ${state.messages.length} messages.`)],
  }),
  humanInTheLoopMiddleware: () => ({
    middleware: [lc.humanInTheLoopMiddleware({ interruptOn: { weather: true } })],
    answers: [
      { decisions: [{ type: "edit", editedAction: EDITED }, { type: "approve" }] },
      { decisions: [{ type: "reject", message: "Enough" }] },
    ],
  }),
  "humanInTheLoopMiddleware per call": () => ({
    model: new ScriptedModel(inTurn(OSLO, "Sunny")),
    middleware: [lc.humanInTheLoopMiddleware({ interruptOn: { weather: true }, interruptMode: "per_call" })],
    answers: [{ type: "edit", edited_action: EDITED }],
  }),
  llmToolSelectorMiddleware: () => {
    const model = Object.assign(answering(""), {
      withStructuredOutput: () => RunnableLambda.from(() => ({ tools: ["weather"] })),
    });
    return { tools: [failing(0)], middleware: [lc.llmToolSelectorMiddleware({ model, maxTools: 1 })] };
  },
  modelCallLimitMiddleware: () => ({ middleware: [lc.modelCallLimitMiddleware({ runLimit: 2, exitBehavior: "end" })] }),
  modelFallbackMiddleware: () => ({
    model: failingOnce(),
    middleware: [lc.modelFallbackMiddleware(answering("Fallback"))],
  }),
  modelRefusalMiddleware: () => ({ middleware: [lc.modelRefusalMiddleware()] }),
  modelRetryMiddleware: () => ({ model: failingOnce(), middleware: [lc.modelRetryMiddleware({ initialDelayMs: 0 })] }),
  modelRouterMiddleware: () => {
    const choices = { quick: { criteria: "Simple", model: answering("Routed") } };
    const chosen = classifier({ choices: { model_route: { choice: "quick" } } });
    return { middleware: [lc.modelRouterMiddleware({ instructions: "Choose", choices, classifier: chosen })] };
  },
  openAIAutoModeMiddleware: () => {
    const model = classifier({ answers: { is_risky: { type: "predicate", probability: 0.9 } } });
    return { middleware: [lc.openAIAutoModeMiddleware({ tools: ["weather"], model })] };
  },
  openAIModelRouterMiddleware: () => {
    const model = classifier({
      answers: { route: { type: "choice", choice: "quick", confidence: 1, probabilities: [] } },
    });
    const choices = { quick: { criteria: "Simple", model: answering("Routed") } };
    return { middleware: [lc.openAIModelRouterMiddleware({ instructions: "Choose", choices, model })] };
  },
  openAIModerationMiddleware: () => ({
    middleware: [
      lc.openAIModerationMiddleware({ model: moderator(), checkToolResults: true, exitBehavior: "replace" }),
    ],
  }),
  piiMiddleware: () => ({ middleware: [lc.piiMiddleware("email", { strategy: "redact", applyToToolResults: true })] }),
  piiRedactionMiddleware: () => ({
    model: new ScriptedModel((messages) => `You said: ${messages.at(-1)?.text}`),
    middleware: [lc.piiRedactionMiddleware({ rules: { email: /\S+@example\.com/g } })],
  }),
  providerToolSearchMiddleware: () => ({
    model: asking("ChatAnthropic"),
    middleware: [lc.providerToolSearchMiddleware({ searchableTools: ["weather"] })],
  }),
  summarizationMiddleware: () => ({
    model: new ScriptedModel((messages) => (messages[0]?.text.includes("In short") ? "Done" : BOTH)),
    middleware: [
      lc.summarizationMiddleware({ model: answering("In short"), trigger: { messages: 6 }, keep: { messages: 3 } }),
    ],
  }),
  todoListMiddleware: () => ({
    model: new ScriptedModel(inTurn([["write_todos", { todos: [{ content: "Pack", status: "pending" }] }]], "Noted")),
    middleware: [lc.todoListMiddleware()],
  }),
  toolCallLimitMiddleware: () => ({
    model: new ScriptedModel(inTurn(BOTH, "Half done")),
    middleware: [lc.toolCallLimitMiddleware({ runLimit: 1 })],
  }),
  toolEmulatorMiddleware: () => ({ middleware: [lc.toolEmulatorMiddleware({ model: answering("Emulated") })] }),
  toolErrorMiddleware: () => ({
    model: new ScriptedModel(inTurn([["dial", {}]], "No luck")),
    tools: [failing(1)],
    middleware: [lc.toolErrorMiddleware({ onError: () => "Try later" })],
  }),
  toolRetryMiddleware: () => ({
    model: new ScriptedModel(inTurn([["dial", {}]], "Through")),
    tools: [failing(2)],
    middleware: [lc.toolRetryMiddleware({ maxRetries: 2, initialDelayMs: 0 })],
  }),

  "deepagents createFilesystemMiddleware": () => ({
    model: new ScriptedModel(
      inTurn(
        [
          ["write_file", { file_path: "/a.txt", content: "one" }],
          ["write_file", { file_path: "/b.txt", content: "two" }],
        ],
        [["edit_file", { file_path: "/a.txt", old_string: "one", new_string: "three" }]],
        [["read_file", { file_path: "/a.txt" }]],
        "Filed",
      ),
    ),
    middleware: [deep.createFilesystemMiddleware()],
  }),
  "deepagents createFilesystemMiddleware with a large result": () => ({
    middleware: [deep.createFilesystemMiddleware({ toolTokenLimitBeforeEvict: 5 })],
  }),
  "deepagents createMemoryMiddleware": () => ({
    input: { files: { "/AGENTS.md": file("Be brief.") } },
    middleware: [deep.createMemoryMiddleware({ backend: new deep.StateBackend(), sources: ["/AGENTS.md"] })],
  }),
  "deepagents createPatchToolCallsMiddleware": () => ({
    input: {
      messages: [
        new lc.AIMessage({ content: "", tool_calls: [{ id: "old", name: "weather", args: {} }] }),
        new lc.HumanMessage("Go on"),
      ],
    },
    middleware: [deep.createPatchToolCallsMiddleware()],
  }),
  "deepagents createSkillsMiddleware": () => ({
    input: {
      files: { "/skills/pack/SKILL.md": file("---\nname: pack\ndescription: Packs a bag\n---\nRoll the shirts.") },
    },
    middleware: [deep.createSkillsMiddleware({ backend: new deep.StateBackend(), sources: ["/skills/"] })],
  }),
  "deepagents createSubAgentMiddleware": () => ({
    model: new ScriptedModel(
      inTurn([["task", { description: "Look outside", subagent_type: "general-purpose" }]], "It is sunny"),
    ),
    middleware: [deep.createSubAgentMiddleware({ defaultModel: asking(), defaultTools: [weather] })],
  }),
  "deepagents createSummarizationMiddleware": () => ({
    model: new ScriptedModel((messages) => {
      if (messages.length === 1) return "In short";
      return messages.some(({ text }) => text.includes("In short")) ? "Done" : BOTH;
    }),
    middleware: [
      deep.createFilesystemMiddleware(),
      deep.createSummarizationMiddleware({
        backend: new deep.StateBackend(),
        trigger: { type: "messages", value: 6 },
        keep: { type: "messages", value: 3 },
      }),
    ],
  }),
  "deepagents createUnsupportedContentMiddleware": () => ({ middleware: [deep.createUnsupportedContentMiddleware()] }),
};

/** The options of a case's agent, and its first input. */
export function setUp({ middleware, model = asking(), tools = [], input }: Case) {
  return {
    options: { model, middleware, tools: [weather, ...tools] },
    input: { messages: [{ role: "user", content: "I am ada@example.com" }], ...input },
  };
}
