import { fieldsOf } from "@pawl/base";
import type { Target } from "./target.ts";

// What Pawl knows of models from their names. A model keeps its rules on any API that serves it.

/** Memoizes a function per target, because a request asks for the same fact for every message. */
function oncePerTarget<Fact>(read: (target: Target) => Fact): (target: Target) => Fact {
  const known = new WeakMap<Target, { fact: Fact }>();
  return (target) => {
    const entry = known.get(target);
    if (entry !== undefined) return entry.fact;
    const fact = read(target);
    known.set(target, { fact });
    return fact;
  };
}

/** The version of a Claude model, such as 4.5. Infinity if its name has none, and undefined for another maker's. */
export const claudeVersion = oncePerTarget(({ vendor, modelId }): number | undefined => {
  const [, major, minor = "0"] = /claude-(?:[a-z]+-)?(\d+)(?:[-.](\d)(?!\d))?/.exec(modelId) ?? [];
  if (major !== undefined) return Number(`${major}.${minor}`);
  return vendor === "anthropic" || modelId.includes("claude") ? Number.POSITIVE_INFINITY : undefined;
});

/** Whether the model refuses its own earlier thinking once anything before that has changed. */
export const bindsThinking = (target: Target): boolean => (claudeVersion(target) ?? 0) > 5;

/** Whether the model refuses a `tool_choice` that forces a call. `thinking` is its setting of that name, if it has one. */
export function refusesForcedTools(target: Target, thinking: unknown): boolean {
  const { type } = fieldsOf(thinking);
  if (claudeVersion(target) !== undefined) return bindsThinking(target) || (type ?? "disabled") !== "disabled";
  if (!/deepseek/i.test(target.modelId)) return false;
  return type === undefined ? !target.modelId.endsWith("-chat") : type !== "disabled";
}

/** Whether the model is Claude with a fixed thinking budget, as opposed to adaptive thinking. */
export const hasThinkingBudget = (target: Target, thinking: unknown): boolean =>
  claudeVersion(target) !== undefined && fieldsOf(thinking).type === "enabled";

/** Whether the model is Gemini 3 or later. */
export const isRecentGemini = oncePerTarget(({ modelId }) => /gemini-([3-9]|\d\d|[a-z-]+-latest)/.test(modelId));

/** Whether the model is one of OpenAI's that reason. */
export const isOpenAiReasoner = ({ modelId }: Target): boolean => /^(o\d|codex|gpt-[5-9](?!.*-chat))/.test(modelId);

/** Whether the model reads Mistral's chat format. */
export const isMistral = oncePerTarget(
  ({ vendor, modelId }) =>
    vendor === "mistral" || (vendor !== "ollama" && /(mi|mini|magi|dev|code)stral|[pm]ixtral/i.test(modelId)),
);

/** Whether one request may have both a response format and tools that the model can still call. */
export function takesFormatWithTools(target: Target): boolean {
  const { vendor } = target;
  return vendor === "google" ? isRecentGemini(target) : !["mistral", "ollama", "groq"].includes(vendor);
}

/** Input tokens, by the smallest window in each family. The figures are those of LangChain's model profiles. */
const WINDOWS: [RegExp, number][] = [
  [/claude/, 200_000],
  [/^gpt-4\.1/, 1_047_576],
  [/^(gpt-4o|gpt-4-turbo|gpt-5.*-chat|o1-(mini|preview))/, 128_000],
  [/^gpt-5/, 272_000],
  [/^o[134]\b/, 200_000],
  [/gemini-(2\.5|3(\.\d)?)-(pro|flash)(?!.*(image|tts))/, 1_048_576],
];

/** How many tokens a model reads at most, if Pawl knows its family. */
export function contextWindowOf(modelId: string): number | undefined {
  return WINDOWS.find(([pattern]) => pattern.test(modelId))?.[1];
}
