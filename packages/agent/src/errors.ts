import { PawlError } from "@pawl/base";

/** An option of `createReactAgent` is missing, unsupported or at odds with another. */
export class AgentOptionError extends PawlError {
  override name = "AgentOptionError";
  constructor(
    readonly option: string,
    message: string,
  ) {
    super("INVALID_AGENT_OPTION", message);
  }
}

/** An agent reached a limit whose `exitBehavior` is `"error"`. */
export class AgentLimitError extends PawlError {
  override name = "AgentLimitError";
  /** The limit in words, such as "3 model calls for this run". */
  readonly allowance: string;

  constructor(
    unit: string,
    readonly scope: "run" | "thread",
    readonly limit: number,
  ) {
    const allowance = `${limit} ${unit} for this ${scope}`;
    super(
      "AGENT_LIMIT",
      `The agent reached its limit of ${allowance}. Raise ${scope}Limit, or use exitBehavior "end".`,
    );
    this.allowance = allowance;
  }
}

/** A tool failed every attempt of a `toolRetryMiddleware` whose `onFailure` is `"error"`. `cause` is its last error. */
export class ToolRetryError extends PawlError {
  override name = "ToolRetryError";
  constructor(
    readonly toolName: string,
    readonly attempts: number,
    message: string,
    cause: unknown,
  ) {
    super("TOOL_RETRIES_EXHAUSTED", message, { cause });
  }
}
