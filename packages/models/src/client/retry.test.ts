import { afterEach, expect, it, vi } from "vitest";
import { openai, server } from "../../fixtures/clients.ts";
import { chatModel, ModelCallError } from "../index.ts";
import { retryAfterMs, withModelRetries } from "./retry.ts";

afterEach(() => vi.useRealTimers());

const model = chatModel(openai.chat("gpt-4o"));

it("reads the wait in milliseconds, in seconds or as a date", () => {
  vi.useFakeTimers({ now: new Date("2030-01-01T00:00:00Z") });
  expect(retryAfterMs({ "retry-after-ms": "250", "retry-after": "9" })).toBe(250);
  expect(retryAfterMs({ "retry-after": "1.5" })).toBe(1500);
  expect(retryAfterMs({ "retry-after": "Tue, 01 Jan 2030 00:00:07 GMT" })).toBe(7000);
  expect(retryAfterMs({ "retry-after": "soon" })).toBeUndefined();
});

it("waits as long as the provider asks", async () => {
  vi.useFakeTimers();
  const limited = new ModelCallError("a model", "Slow down.", { retryable: true, retryAfterMs: 20_000 });
  const call = vi.fn().mockRejectedValueOnce(limited).mockResolvedValue("reply");
  const result = withModelRetries(call, { maxRetries: 2, signal: undefined, mayRepeat: () => true, onRetry() {} });
  await vi.advanceTimersByTimeAsync(19_999);
  expect(call).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(await result).toBe("reply");
});

it("stops waiting when aborted", async () => {
  const limited = new ModelCallError("a model", "Slow down.", { retryable: true, retryAfterMs: 59_000 });
  const stop = new AbortController();
  const onRetry = () => setImmediate(() => stop.abort(new Error("Stopped")));
  const options = { maxRetries: 2, signal: stop.signal, mayRepeat: () => true, onRetry };
  await expect(withModelRetries(() => Promise.reject(limited), options)).rejects.toThrow("Stopped");
});

it("fails at once when the provider asks for more than a minute", async () => {
  server.script([{ status: 429, headers: { "retry-after": "3600" } }, "Ok"]);
  await expect(model.invoke("Hi")).rejects.toMatchObject({ status: 429, retryAfterMs: 3_600_000 });
});

it("refuses a maxRetries that has no end", () => {
  expect(() => model.withConfig({ maxRetries: Number.POSITIVE_INFINITY })).toThrow("whole number");
});
