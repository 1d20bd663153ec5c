import type {
  LanguageModelV4Content,
  LanguageModelV4GenerateResult,
  LanguageModelV4StreamPart,
} from "@ai-sdk/provider";
import type { PromptPart, ProviderFields } from "../history/provider-parts.ts";

// Views of the AI SDK's provider specification. No public type may refer to them, as users need not have the package.

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type FieldOf<Union, Key> = Union extends unknown ? (Key extends keyof Union ? Union[Key] : never) : never;

/** A union of parts as one object, in which `type` decides which fields are set. Providers add types of their own. */
type AnyPart<Union> = { type: string; data?: unknown; providerMetadata?: ProviderFields } & {
  [Key in Exclude<KeysOf<Union>, "type" | "data" | "providerMetadata">]?: FieldOf<Union, Key>;
};

/** A message of a prompt. Its parts are loosely typed, because versions 3 and 4 of the specification differ in them. */
export type PromptMessage =
  | { role: "system"; content: string; providerOptions?: ProviderFields }
  | { role: "user" | "assistant" | "tool"; content: PromptPart[] };

export type ReplyPart = AnyPart<LanguageModelV4Content>;

/** An event of `doStream`. */
export type StreamPart = AnyPart<LanguageModelV4StreamPart | LanguageModelV4Content>;

export type Finish = Pick<LanguageModelV4GenerateResult, "finishReason" | "usage" | "providerMetadata">;

/** A whole reply, as `doGenerate` gives it. */
export interface Generated extends Finish, Partial<Pick<LanguageModelV4GenerateResult, "response" | "warnings">> {
  content: ReplyPart[];
}
