import { PawlError } from "@pawl/base";

/** A run tried to save after its lease on the thread had ended. Nothing was written. */
export class LeaseLostError extends PawlError {
  override name = "LeaseLostError";
  readonly threadId: string;

  constructor(threadId: string) {
    const advice = "Its process may have stalled until another took over. Read the thread's state before going on.";
    super("LEASE_LOST", `This run no longer has thread ${JSON.stringify(threadId)}. ${advice}`);
    this.threadId = threadId;
  }
}

/** A method of a saver was given something that it cannot use. */
export class InvalidSaverArgumentError extends PawlError {
  override name = "InvalidSaverArgumentError";

  constructor(message: string) {
    super("INVALID_SAVER_ARGUMENT", message);
  }
}
