import type { Fields } from "@pawl/base";
import { outputOf, type RunEvent, type RunListener, type StreamEvent, VIEWS } from "@pawl/graph";
import { asFields, UNNAMED } from "../callbacks/call-runs.ts";
import { EventHandler } from "./event-handler.ts";

type Of<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;

/** What a graph, node or call passes on to those within it. */
interface Labels {
  tags: string[];
  metadata: Fields;
  kind?: string;
}

const WANTED = /^(run|task|call):/;

/**
 * Builds the events of `streamEvents` version 2 from engine events alone, as a server must do from its log. Run ids are
 * the engine's, so they are the same each time. Runnables that a node calls, other than models and tools, produce no
 * events.
 */
export function streamEventsListener(send: (event: StreamEvent) => void): RunListener {
  const open = new Map<string | undefined, Labels>();
  let handler = new EventHandler({}, send);

  const labelsIn = ({ parentId }: RunEvent): Labels => open.get(parentId) ?? { tags: [], metadata: {} };

  function startChain(id: string, name: string, input: unknown, { tags, metadata }: Labels, own: string[] = []): void {
    open.set(id, { tags, metadata });
    handler.handleChainStart(
      {},
      asFields(input, "input") as Fields,
      id,
      undefined,
      [...own, ...tags],
      metadata,
      undefined,
      name,
    );
  }

  function endChain(id: string, output: unknown): void {
    handler.handleChainEnd(asFields(output, "output") as Fields, id);
  }

  function startNode(event: Of<"task:start">): void {
    const { id, node, step, triggers, taskId, ns, input } = event;
    const { tags = [], ...own } = event.metadata;
    const namespace = [...ns, `${node}:${taskId}`].join("|");
    const place = { langgraph_step: step, langgraph_node: node, langgraph_triggers: triggers };
    const metadata = { ...own, ...place, langgraph_checkpoint_ns: namespace, checkpoint_ns: namespace };
    startChain(id, node, input, { tags: tags as string[], metadata }, [`graph:step:${step}`]);
  }

  function startCall(event: Of<"call:start">): void {
    const { id, kind, name, input, config } = event;
    const outer = labelsIn(event);
    const tags = [...new Set([...outer.tags, ...(config?.tags ?? [])])];
    const metadata = { ...outer.metadata, ...config?.metadata };
    open.set(id, { tags, metadata, kind });
    if (event.internal) return;
    if (kind === "model") handler.handleChatModelStart({}, [input], id, undefined, undefined, tags, metadata, name);
    else if (kind === "tool") handler.handleToolStart({}, input, id, undefined, tags, metadata, name);
    else startChain(id, name, input, { tags, metadata });
  }

  function endCall({ id, output, ...end }: Of<"call:end">): void {
    const kind = open.get(id)?.kind;
    if ("error" in end) handler[kind === "tool" ? "handleToolError" : "handleChainError"](end.error, id);
    else if (kind === "model") handler.handleLLMEnd({ generations: [[{ message: output }]] }, id);
    else if (kind === "tool") handler.handleToolEnd(output, id);
    else endChain(id, output);
  }

  function endNode(event: Of<"task:end">): void {
    if (event.result === undefined) handler.handleChainError(event.error, event.id);
    else endChain(event.id, event.output);
    const chunk = event.ns.length === 0 ? VIEWS.updates["task:end"]?.(event) : undefined;
    if (chunk !== undefined) handler.addChunk(chunk);
  }

  function endGraph(event: Of<"run:end">): void {
    if (event.status === "failed") handler.handleChainError(event.error, event.id);
    else endChain(event.id, outputOf(event.output ?? {}, event));
    if (event.ns.length === 0) handler.finish();
  }

  return {
    wants: (type) => WANTED.test(type),
    onEvent(event) {
      if (event.type === "run:start") {
        // Each attempt of a run has a start of its own.
        if (event.ns.length === 0) handler = new EventHandler({}, send);
        startChain(event.id, event.name ?? UNNAMED, event.input, labelsIn(event));
      } else if (event.type === "task:start") startNode(event);
      else if (event.type === "call:start") startCall(event);
      else if (event.type === "call:progress" && open.get(event.callId)?.kind === "model") {
        handler.handleLLMNewToken("", undefined, event.callId, undefined, undefined, {
          chunk: { message: event.data },
        });
      } else if (event.type === "call:end") endCall(event);
      else if (event.type === "task:end") endNode(event);
      else if (event.type === "run:end") endGraph(event);
      if (event.type.endsWith(":end")) open.delete(event.id);
    },
  };
}
