import type { Attributes, TracerProvider } from "@opentelemetry/api";
import type { RunEvent, RunListener } from "@pawl/graph";
import { isToolMessage } from "@pawl/messages";
import { api } from "./api.ts";
import { requestAttributes, responseAttributes } from "./call-attributes.ts";
import { errorType, type RunFacts, SpanTree } from "./span-tree.ts";

/** How runs are traced. */
export interface OpenTelemetryOptions {
  /** Defaults to the global one. */
  tracerProvider?: TracerProvider;
  /** Whether to record prompts, replies, tool arguments, tool results and error messages. Off by default. */
  captureContent?: boolean;
}

type Of<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;
type Handlers = { [Type in RunEvent["type"]]?: (event: Of<Type>) => void };

const spanName = (operation: string, subject: string | undefined): string =>
  subject ? `${operation} ${subject}` : operation;

function handlersFor(spans: SpanTree, content: boolean): Handlers {
  function retried({ id, error, delayMs }: Of<"task:retry" | "call:retry">): void {
    spans.get(id)?.span.addEvent("pawl.retry", { "error.type": errorType(error), "pawl.retry.delay_ms": delayMs });
  }

  /** Whether a graph is an agent shows only when it calls a model. */
  function markAsAgent({ id, name }: RunFacts, provider: Attributes[string]): void {
    spans.get(id)?.span.updateName(spanName("invoke_agent", name)).setAttributes({
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.agent.name": name,
      "gen_ai.provider.name": provider,
    });
  }

  /** What a `task()` returns may be a reply, whose tokens the span of its model call has counted already. */
  const taskCalls = new Set<string>();

  return {
    "run:start"({ id, parentId, runId, name, threadId }) {
      const shared = { "gen_ai.conversation.id": threadId };
      const attributes = {
        ...shared,
        "gen_ai.operation.name": "invoke_workflow",
        "gen_ai.workflow.name": name,
        "pawl.run.id": runId,
      };
      spans.start(id, spans.nearest(parentId), { id, name, shared }, spanName("invoke_workflow", name), { attributes });
    },
    "run:end"({ id, status, error, stopped }) {
      spans.get(id)?.span.setAttribute("pawl.status", stopped ? "stopped" : status);
      if (status === "failed") spans.fail(id, error);
      else spans.end(id);
    },
    "task:start"({ id, parentId, node, step }) {
      const attributes = { "pawl.node.name": node, "pawl.step": step };
      const parent = spans.nearest(parentId);
      if (parent) spans.start(id, parent, parent.run, spanName("node", node), { attributes });
    },
    "task:retry": retried,
    "task:end"(event) {
      if (event.interrupts) spans.get(event.id)?.span.setAttribute("pawl.status", "paused");
      if (event.stopped) spans.get(event.id)?.span.setAttribute("pawl.status", "stopped");
      const handled = event.result?.handled;
      if (handled) spans.get(event.id)?.span.setAttribute("pawl.status", "handled");
      if ("error" in event) spans.fail(event.id, event.error);
      else if (handled) spans.fail(event.id, Object.assign(new Error(), handled, { stack: undefined }));
      else spans.end(event.id);
    },
    "call:start"(event) {
      const { id, kind, name } = event;
      const parent = spans.nearest(event.parentId);
      // Code that carries on after its task has ended has no span to belong to.
      if (!parent) return;
      const { run } = parent;
      if (event.internal) return spans.skip(id, parent);
      if (kind === "task") {
        taskCalls.add(id);
        return spans.start(id, parent, run, spanName("task", name), { attributes: { "pawl.task.name": name } });
      }
      const attributes = { ...run.shared, ...requestAttributes(event, content) };
      const isModel = kind === "model";
      if (isModel) markAsAgent(run, attributes["gen_ai.provider.name"]);
      spans.start(id, parent, run, spanName(isModel ? "chat" : "execute_tool", name), {
        kind: isModel ? api.SpanKind.CLIENT : api.SpanKind.INTERNAL,
        attributes,
      });
    },
    "call:retry": retried,
    "call:end"(event) {
      const { id, output } = event;
      const span = taskCalls.delete(id) ? undefined : spans.get(id)?.span;
      if (event.stopped) spans.get(id)?.span.setAttribute("pawl.status", "stopped");
      if ("error" in event) return spans.fail(id, event.error);
      span?.setAttributes(responseAttributes(output, content));
      if (isToolMessage(output) && output.status === "error") {
        span?.setAttribute("error.type", "tool_error").setStatus({ code: api.SpanStatusCode.ERROR });
      }
      spans.end(id);
    },
  };
}

/** A listener that makes spans for runs, nodes, `task()` calls, model calls and tool calls. One serves any number of runs at once. */
export function openTelemetry({ tracerProvider, captureContent = false }: OpenTelemetryOptions = {}): RunListener {
  const spans = new SpanTree((tracerProvider ?? api.trace).getTracer("pawl"), captureContent);
  const handlers = handlersFor(spans, captureContent);
  return {
    wants: (type) => type in handlers,
    onEvent: (event) => handlers[event.type]?.(event as never),
    around(subject, work) {
      const open = spans.get(subject.id);
      return open ? api.context.with(open.context, work) : work();
    },
  };
}
