import { createHmac } from "node:crypto";
import { linkSignal, PawlError } from "@pawl/base";
import type { Backend } from "../backend/backend.ts";
import { RequestError } from "../protocol/errors.ts";
import { toJson } from "../protocol/json.ts";
import { changes } from "../queue/wakeups.ts";
import type { WebhookSettings } from "../settings/webhook-options.ts";
import { isOutage } from "../tables/outage.ts";
import type { RunRecord } from "../tables/runs.ts";
import type { Delivery } from "../tables/webhooks.ts";
import { outputOf } from "./follow.ts";
import { hasPermission } from "./permissions.ts";
import { runJson } from "./run-json.ts";
import { currentUser } from "./unattended-runs.ts";

const TIMEOUT_MS = 10_000;

/** How long a process holds its claim on a webhook. The request times out well before that. */
const HOLD_MS = 2 * TIMEOUT_MS;

/** The most webhooks that one process sends at once. */
const CONCURRENCY = 16;

const isAllowed = (webhooks: WebhookSettings | undefined, url: string): boolean =>
  webhooks?.allowedHosts.includes(new URL(url).origin) ?? false;

/** Refuses a webhook to a host that the server's options do not list. */
export function checkWebhookAllowed({ settings }: Backend, url: string | undefined): void {
  if (url === undefined || isAllowed(settings.webhooks, url)) return;
  const message = `A webhook may not go to ${new URL(url).origin}. List it in the server's webhooks.allowedHosts.`;
  throw new RequestError(422, "WEBHOOK_NOT_ALLOWED", message);
}

/** The headers of the Standard Webhooks specification. Every try of one webhook has the same id. */
function signatureHeaders(secret: string, id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac("sha256", Buffer.from(secret, "base64")).update(`${id}.${timestamp}.`).update(body);
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature.digest("base64")}` };
}

/** Null if the run changed nothing, or what it left can no longer be read. */
async function valuesOf(backend: Backend, run: RunRecord): Promise<unknown> {
  if (run.checkpointId === undefined) return null;
  return outputOf(backend, run, run.checkpointId).catch((error: unknown) => {
    if (isOutage(error)) throw error;
    return null;
  });
}

/** Gives what went wrong, or undefined if the receiver took it. */
async function post(url: string, init: RequestInit, closing: AbortSignal): Promise<string | undefined> {
  const { controller, unlink } = linkSignal(closing);
  const timer = setTimeout(() => controller.abort(new Error(`no answer in ${TIMEOUT_MS} ms`)), TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...init, method: "POST", redirect: "manual", signal: controller.signal });
    await response.body?.cancel().catch(() => undefined);
    return response.ok ? undefined : `the status ${response.status}`;
  } catch (error) {
    const { cause, message } = error as Error & { cause?: { code?: string } };
    return cause?.code ?? message;
  } finally {
    clearTimeout(timer);
    unlink();
  }
}

/** The permissions that were saved with an unattended run may have been withdrawn since. */
async function mayDebug({ settings }: Backend, { user, unattended }: RunRecord): Promise<boolean> {
  if (!unattended) return hasPermission(user, "threads:debug");
  return currentUser(settings, user).then(
    (current) => hasPermission(current, "threads:debug"),
    () => false,
  );
}

async function deliver(backend: Backend, options: WebhookSettings, delivery: Delivery): Promise<void> {
  const { runs, webhooks, closing, settings } = backend;
  const { runId, attempt } = delivery;
  const run = await runs.get(runId);
  const url = run?.request.webhook;
  if (run === undefined || url === undefined) return webhooks.delete(runId);

  async function giveUp(reason: string): Promise<void> {
    await webhooks.delete(runId);
    // The rest of the address may hold a token.
    const message = `The webhook of run ${runId} to ${new URL(url as string).origin} was not delivered: ${reason}.`;
    settings.onError(new PawlError("WEBHOOK_FAILED", message));
  }
  if (!isAllowed(options, url)) return giveUp("webhooks.allowedHosts no longer lists it");

  const body = toJson({
    // The user chose the path, which on a shared host may be their own.
    ...runJson(run, { mayDebug: await mayDebug(backend, run) }),
    user_id: run.user?.identity ?? null,
    values: await valuesOf(backend, run),
    run_ended_at: new Date(run.updatedAt),
    webhook_sent_at: new Date(),
  });
  const headers = { "content-type": "application/json", ...signatureHeaders(options.secret, runId, body) };
  const problem = await post(url, { headers, body }, closing);
  if (problem === undefined) return webhooks.delete(runId);
  // A try that this process cut off is not the receiver's failure.
  if (closing.aborted) return webhooks.retry(delivery, 0, attempt - 1);
  const delayMs = options.retryDelaysMs[attempt - 1];
  return delayMs === undefined ? giveUp(`try ${attempt} ended with ${problem}`) : webhooks.retry(delivery, delayMs);
}

/** Until the process stops, sends the webhooks of runs that have ended, wherever they ran. */
export async function keepDelivering(backend: Backend): Promise<void> {
  const { webhooks, wakeups, draining, settings } = backend;
  const { webhooks: options, onError } = settings;
  if (options === undefined) return;
  const sending = new Set<Promise<void>>();
  for await (const _ of changes(wakeups, "webhooks", draining)) {
    const due = await webhooks.claim(CONCURRENCY - sending.size, HOLD_MS).catch(onError);
    for (const delivery of due ?? []) {
      const sent: Promise<void> = deliver(backend, options, delivery)
        .catch(onError)
        .finally(() => {
          sending.delete(sent);
          if (!draining.aborted) wakeups.notify("webhooks");
        });
      sending.add(sent);
    }
  }
  await Promise.all(sending);
}
