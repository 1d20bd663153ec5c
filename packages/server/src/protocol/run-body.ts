import { fieldsOf } from "@pawl/base";
import * as z from "zod/v4";
import { checkpoint, config, id, jsonObject, listOf, optional, unsupported } from "./fields.ts";
import { STREAM_MODES } from "./run-request.ts";

export const streamModes = listOf(z.enum(STREAM_MODES));

const nodes = optional(z.union([z.literal("*"), z.array(z.string())]));

const webhook = z
  .string()
  .max(2048)
  .refine((text) => {
    const url = URL.parse(text);
    return url !== null && /^https?:$/.test(url.protocol) && url.username + url.password === "";
  }, "must be an http or https URL without a user or password");

export const command = z.object({
  update: optional(z.union([jsonObject, z.array(z.tuple([z.string(), z.unknown()]))])),
  resume: z.unknown().optional(),
  goto: optional(listOf(z.union([z.string(), z.object({ node: z.string(), input: z.unknown().optional() })]))),
});

/** What can be asked of a run. */
export const runFields = z.object({
  assistant_id: id.describe("An assistant's id, or a graph's name"),
  input: z.unknown().optional(),
  command: optional(command),
  config: optional(config),
  context: optional(jsonObject),
  metadata: optional(jsonObject),
  stream_mode: optional(streamModes),
  stream_subgraphs: optional(z.boolean()),
  interrupt_before: nodes,
  interrupt_after: nodes,
  checkpoint: optional(checkpoint),
  checkpoint_id: optional(id),
  multitask_strategy: optional(z.enum(["enqueue", "reject", "interrupt", "rollback"])),
  on_disconnect: optional(z.enum(["continue", "cancel"])),
  on_completion: optional(z.enum(["delete", "keep"])),
  if_not_exists: optional(z.enum(["reject", "create"])),
  after_seconds: optional(
    z
      .number()
      .min(0)
      .max(366 * 86_400),
  ),
  durability: optional(z.enum(["sync", "async", "exit"])),
  checkpoint_during: optional(z.boolean()).describe('`false` is the durability "exit", unless `durability` is given'),
  strict_resume: optional(
    z.literal(true, { error: "cannot be turned off. An answer to no open interrupt fails its run." }),
  ),
  webhook: optional(webhook),
  feedback_keys: optional(z.array(z.string()).max(0, "is not supported, since the server does not talk to LangSmith.")),
  langsmith_tracer: unsupported("Set up tracing in the server's own environment."),
});

const idempotencyKey = id
  .nullish()
  .describe("If the thread has a run with this key, that run is given and none starts");

const ifLatestRun = id
  .nullish()
  .describe("Refuses the run unless this is the id of the thread's latest run, or is null and the thread has none");

/** The body of every route that starts a run. */
export const runBody = runFields.extend({ idempotency_key: idempotencyKey, if_latest_run: ifLatestRun }).refine(
  // `withoutEchoedState` decides about messages that come with an answer.
  ({ input, command }) =>
    command === undefined || input == null || (command.resume !== undefined && Array.isArray(fieldsOf(input).messages)),
  "give either input or command, not both",
);

export type RunBody = z.output<typeof runBody>;
