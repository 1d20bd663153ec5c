import { declarations, isGemini3 } from "../formats/gemini.ts";
import type { Json } from "../script.ts";
import { descendants, firstBad, mismatch, type Rule, unpairedTurns } from "./rule.ts";

const having = (turn: Json, key: string): Json[] => turn.parts.filter((part: Json) => key in part);
const names = (key: string) => (turn: Json) => having(turn, key).map((part) => part[key].name);

/** The turns since the user last wrote, as against sending function responses. */
const currentTurns = (contents: Json[]): Json[] =>
  contents.slice(
    contents.findLastIndex((turn) => turn.role === "user" && having(turn, "functionResponse").length === 0) + 1,
  );

export const GEMINI_RULES: Rule[] = [
  {
    name: "a turn has parts",
    source: "https://github.com/egoist/chatwise-releases/issues/250",
    check: ({ body }) => firstBad(body.contents, (turn: Json) => !turn.parts?.length),
  },
  {
    name: "a text part is not empty, unless it carries a signature",
    source: "https://github.com/glowingjade/obsidian-smart-composer/issues/218",
    check: ({ body }) =>
      firstBad(body.contents, (turn: Json) =>
        having(turn, "text").some((part) => !part.text && !part.thoughtSignature),
      ),
  },
  {
    name: "a function call follows a user turn or a function response",
    source: "https://github.com/google-gemini/gemini-cli/issues/26486",
    check: ({ body }) =>
      firstBad(
        body.contents,
        (turn, index) =>
          having(turn, "functionCall").length > 0 && !["user", "function"].includes(body.contents[index - 1]?.role),
      ),
  },
  {
    name: "the turn after function calls has one response for each",
    source: "https://github.com/google-gemini/gemini-cli/issues/3814",
    check: ({ body }) => unpairedTurns(body.contents, names("functionCall"), names("functionResponse")),
  },
  {
    name: "the last turn is not the model's",
    source: "https://github.com/crewAIInc/crewAI/pull/6973",
    check: ({ body }) => firstBad(body.contents.slice(-1), (turn: Json) => turn.role === "model"),
  },
  {
    name: "from Gemini 3, the first call of each step since the user last wrote has a thought signature",
    source:
      "@ai-sdk/google, src/convert-to-google-messages.ts; https://github.com/lbjlaq/Antigravity-Manager/issues/139",
    check: ({ body, model }) =>
      isGemini3(model) &&
      firstBad(
        currentTurns(body.contents).flatMap((turn) => having(turn, "functionCall").slice(0, 1)),
        (part) => !part.thoughtSignature,
      ),
  },
  {
    name: "before Gemini 3, a response format does not go with tools",
    source: "https://github.com/googleapis/python-genai/issues/867",
    check: ({ model, hasFormat, tools }) => !isGemini3(model) && hasFormat && tools.join(", "),
  },
  {
    name: "a response format does not go with a forced call",
    source: "https://github.com/vercel/ai/pull/16540",
    check: ({ body, hasFormat }) => hasFormat && body.toolConfig?.functionCallingConfig?.mode === "ANY" && "ANY",
  },
  {
    name: "a function's name starts with a letter or _, and is 1 to 64 letters, digits, _ or -",
    source: "@google/generative-ai, the type FunctionDeclaration",
    check: ({ tools }) => mismatch(tools, /^[a-zA-Z_][\w-]{0,63}$/),
  },
  {
    name: "parameters and responseSchema have no additionalProperties or $schema",
    source: "@google/generative-ai, the type ObjectSchema; @langchain/google-genai, utils/zod_to_genai_parameters.js",
    check: ({ body }) =>
      firstBad(
        descendants([declarations(body).map(({ parameters }) => parameters), body.generationConfig?.responseSchema]),
        (node) => node?.additionalProperties !== undefined || node?.$schema !== undefined,
      ),
  },
];
