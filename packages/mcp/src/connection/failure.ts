import type { Sdk } from "../sdk.ts";
import { STREAM_LOST } from "./transport.ts";

/**
 * What an error from the SDK says about its request.
 *
 * - `unknown session`, `unauthorized` and `rate limited`: the server turned it away, so it did not run.
 * - `failed`: the server answered with an error, or took too long. The connection is sound.
 * - `lost`: the connection broke, and the request may have run.
 */
export type Failure = "unknown session" | "unauthorized" | "rate limited" | "failed" | "lost";

export function failureOf(sdk: Sdk, error: unknown): Failure {
  if (error instanceof sdk.SdkHttpError) {
    const { status, text } = error.data;
    // The specification says 404. The reference server, and the many that copy it, say 400 "No valid session ID".
    if (status === 404 || (status === 400 && /session/i.test(String(text)))) return "unknown session";
    if (status === 401 || status === 403) return "unauthorized";
    return status === 429 ? "rate limited" : "lost";
  }
  const authErrors = [sdk.UnauthorizedError, sdk.OAuthError, sdk.OAuthClientFlowError];
  if (authErrors.some((type) => error instanceof type)) return "unauthorized";
  if (error instanceof sdk.ProtocolError) return error.data === STREAM_LOST ? "lost" : "failed";
  if (!(error instanceof sdk.SdkError)) return "lost";
  const { ConnectionClosed, NotConnected, ClientHttpUnexpectedContent } = sdk.SdkErrorCode;
  return [ConnectionClosed, NotConnected, ClientHttpUnexpectedContent].includes(error.code) ? "lost" : "failed";
}
