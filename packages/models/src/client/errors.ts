import { PawlError } from "@pawl/base";

/** A model, tool or option that cannot be used as given. */
export class ModelConfigError extends PawlError {
  override name = "ModelConfigError";

  constructor(message: string, options?: { cause?: unknown }) {
    super("INVALID_MODEL_CONFIG", message, options);
  }
}

/** A `"provider:model"` string needs a package that is not installed. */
export class MissingProviderError extends PawlError {
  override name = "MissingProviderError";
  readonly packageName: string;

  constructor(model: string, packageName: string, install: string, cause: unknown) {
    super("MISSING_PROVIDER", `The model "${model}" needs ${packageName}. Run: npm install ${install}`, { cause });
    this.packageName = packageName;
  }
}

/** A message holds content that cannot be sent to this model. */
export class UnsupportedContentError extends PawlError {
  override name = "UnsupportedContentError";
  readonly blockType: string;

  constructor(blockType: string, advice: string) {
    super("UNSUPPORTED_CONTENT", `Cannot send a content block of type ${JSON.stringify(blockType)}. ${advice}`);
    this.blockType = blockType;
  }
}

/** A provider refused a call or failed during it. `cause` is the provider's own error. */
export class ModelCallError extends PawlError {
  override name = "ModelCallError";
  /** The HTTP status, when there was one. */
  readonly status: number | undefined;
  /** Whether the same call may succeed later. */
  readonly retryable: boolean;
  /** How long the provider asked callers to wait. */
  readonly retryAfterMs: number | undefined;
  /** Whether the provider may have run an approved hosted call before failing. Pawl never retries such a request. */
  readonly mayHaveActed: boolean;

  constructor(
    model: string,
    reason: string,
    fields: { status?: number; retryable: boolean; retryAfterMs?: number; mayHaveActed?: boolean; cause?: unknown },
  ) {
    const status = fields.status === undefined ? "" : ` with status ${fields.status}`;
    // The address stays in `cause`, since a server passes this message on to its callers.
    const advice = fields.status === 404 ? " (check the model's name and the base URL)" : "";
    super("MODEL_CALL_FAILED", `The call to ${model} failed${status}: ${reason}${advice}`, { cause: fields.cause });
    this.status = fields.status;
    this.retryable = fields.retryable;
    this.retryAfterMs = fields.retryAfterMs;
    this.mayHaveActed = fields.mayHaveActed === true;
  }
}

/** The provider refused a request because it is more than the model can read. */
export class ContextOverflowError extends ModelCallError {
  override name = "ContextOverflowError";

  constructor(model: string, reason: string, { status, cause }: { status?: number | undefined; cause?: unknown } = {}) {
    super(model, reason, { status, retryable: false, cause });
  }
}

/** A reply did not hold the structured answer that was asked for. */
export class StructuredOutputError extends PawlError {
  override name = "StructuredOutputError";
  /** The model's reply. */
  readonly reply: unknown;

  constructor(reason: string, reply: unknown) {
    super("INVALID_STRUCTURED_OUTPUT", `The model's structured answer ${reason}. Call it again, or read error.reply.`);
    this.reply = reply;
  }
}

/** A scripted model was called more often than its script has replies. */
export class ScriptExhaustedError extends PawlError {
  override name = "ScriptExhaustedError";

  constructor(length: number) {
    super(
      "SCRIPT_EXHAUSTED",
      `The scripted model has used all ${length} of its replies. Add a reply, or script it with a function.`,
    );
  }
}
