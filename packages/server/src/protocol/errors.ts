import { PawlError } from "@pawl/base";

type RefusalStatus = 400 | 401 | 403 | 404 | 405 | 409 | 413 | 415 | 422 | 429 | 503;

/** A request that the server will not carry out. `status` is the HTTP status of the answer. */
export class RequestError extends PawlError {
  override name = "RequestError";
  readonly status: RefusalStatus;

  constructor(status: RefusalStatus, code: string, message: string) {
    super(code, message);
    this.status = status;
  }
}

/** The server cannot start with these options. */
export class ServerSetupError extends PawlError {
  override name = "ServerSetupError";
}

/** The same answer is given for what does not exist and for what belongs to someone else. */
export function notFound(
  kind: "thread" | "run" | "assistant" | "graph" | "cron",
  id: string,
  advice = "",
): RequestError {
  const message = `There is no ${kind} ${JSON.stringify(id)}. ${advice}`.trim();
  return new RequestError(404, `${kind.toUpperCase()}_NOT_FOUND`, message);
}

/** A failure as the protocol carries it. */
export interface Failure {
  error: string;
  message: string;
  code?: string;
}

/** Describes what a run threw, without its stack. */
export function toFailure(thrown: unknown): Failure {
  if (!(thrown instanceof Error)) return { error: "Error", message: String(thrown) };
  return { error: thrown.name, message: thrown.message, ...(thrown instanceof PawlError && { code: thrown.code }) };
}

/** Reports a fault of the server or its database that no request is waiting for. */
export type ReportError = (error: unknown) => void;
