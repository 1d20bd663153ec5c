// This type is public, so it does not import `@ai-sdk/provider`, which users need not have installed.

/** A language model from an `@ai-sdk/*` provider, such as `openai("gpt-5")`. */
export interface AiSdkModel {
  readonly specificationVersion: "v3" | "v4";
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
  doStream(options: never): PromiseLike<unknown>;
}
