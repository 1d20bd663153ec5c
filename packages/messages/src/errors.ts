import { PawlError } from "@pawl/base";

/** A value could not be turned into a message. */
export class InvalidMessageError extends PawlError {
  override name = "InvalidMessageError";
  /** The value that was given. */
  readonly received: unknown;

  constructor(problem: string, received: unknown) {
    super("MESSAGE_COERCION_FAILURE", problem);
    this.received = received;
  }
}

/** A `RemoveMessage` names an id that the list does not hold. */
export class MessageNotFoundError extends PawlError {
  override name = "MessageNotFoundError";
  readonly messageId: string;

  constructor(messageId: string) {
    super(
      "MESSAGE_NOT_FOUND",
      `Cannot remove message ${JSON.stringify(messageId)}: no message has that id. ` +
        "Take the id from the current state, and remove each message once.",
    );
    this.messageId = messageId;
  }
}

/** An option of `trimMessages` is missing or does not fit the others. */
export class InvalidTrimOptionError extends PawlError {
  override name = "InvalidTrimOptionError";
  readonly option: string;

  constructor(option: string, requirement: string) {
    super("INVALID_TRIM_OPTION", `trimMessages: "${option}" ${requirement}.`);
    this.option = option;
  }
}
