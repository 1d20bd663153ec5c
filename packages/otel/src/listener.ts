import type { Attributes, TracerProvider } from "@opentelemetry/api";
import type { RunEvent, RunListener } from "@pawl/graph";
import { isToolMessage } from "@pawl/messages";
import { api } from "./api.ts";
import { requestAttributes, responseAttributes } from "./call-attributes.ts";
import { errorType, SpanTree } from "./span-tree.ts";

/** How runs are traced. */
export interface OpenTelemetryOptions {
  /** Defaults to the global one. */
  tracerProvider?: TracerProvider;
  /** Whether to record prompts, replies, tool arguments, tool results and error messages. Off by default. */
  captureContent?: boolean;
}

type Of<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;
type Handlers = { [Type in RunEvent["type"]]?: (event: Of<Type>) => void };

/** What the spans within a run need to know of it. */
interface RunFacts {
  name: string | undefined;
  shared: Attributes;
}

const spanName = (operation: string, subject: string | undefined): string =>
  subject ? `${operation} ${subject}` : operation;

/** A run's span is kept under its `ns`, which is one array for one call of a graph. */
function handlersFor(spans: SpanTree, content: boolean): Handlers {
  const runs = new WeakMap<string[], RunFacts>();

  function retried(id: string, { error, delayMs }: { error: unknown; delayMs: number }): void {
    const open = spans.get(id);
    open?.span.addEvent("pawl.retry", { "error.type": errorType(error), "pawl.retry.delay_ms": delayMs });
    if (open) spans.failChildren(open, error);
  }

  /** Whether a graph is an agent shows only when it calls a model. */
  function markAsAgent(ns: string[], provider: Attributes[string]): void {
    const name = runs.get(ns)?.name;
    spans.get(ns)?.span.updateName(spanName("invoke_agent", name)).setAttributes({
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.agent.name": name,
      "gen_ai.provider.name": provider,
    });
  }

  return {
    "run:start"({ ns, runId, name, threadId, caller, call }) {
      const shared = { "gen_ai.conversation.id": threadId };
      runs.set(ns, { name, shared });
      spans.start(ns, spans.get(call) ?? spans.get(caller), spanName("invoke_workflow", name), {
        attributes: {
          ...shared,
          "gen_ai.operation.name": "invoke_workflow",
          "gen_ai.workflow.name": name,
          "pawl.run.id": runId,
        },
      });
    },
    "run:end"({ ns, status, error }) {
      const open = spans.get(ns);
      if (!open) return;
      open.span.setAttribute("pawl.status", status);
      if (status === "failed") return spans.fail(open, error);
      // A drain can leave tasks that never report their end.
      for (const task of open.children) spans.end(task);
      spans.end(open);
    },
    "task:start"({ ns, taskId, node, step }) {
      const attributes = { "pawl.node.name": node, "pawl.step": step };
      const run = spans.get(ns);
      if (run) spans.start(taskId, run, spanName("node", node), { attributes });
    },
    "task:retry": (event) => retried(event.taskId, event),
    "task:end"(event) {
      const open = spans.get(event.taskId);
      if (!open) return;
      if (event.interrupts) open.span.setAttribute("pawl.status", "paused");
      if ("error" in event) spans.fail(open, event.error);
      else spans.end(open);
    },
    "call:start"(event) {
      // Code that carries on after its run has stopped has no span to belong to.
      const parent = spans.get(event.ns) && (spans.get(event.parentCall) ?? spans.get(event.taskId));
      if (!parent || event.kind === "task") return;
      const attributes = { ...runs.get(event.ns)?.shared, ...requestAttributes(event, content) };
      const isModel = event.kind === "model";
      if (isModel) markAsAgent(event.ns, attributes["gen_ai.provider.name"]);
      spans.start(event.callId, parent, spanName(isModel ? "chat" : "execute_tool", event.name), {
        kind: isModel ? api.SpanKind.CLIENT : api.SpanKind.INTERNAL,
        attributes,
      });
    },
    "call:retry": (event) => retried(event.callId, event),
    "call:end"(event) {
      const open = spans.get(event.callId);
      if (!open) return;
      if ("error" in event) return spans.fail(open, event.error);
      open.span.setAttributes(responseAttributes(event.output, content));
      if (isToolMessage(event.output) && event.output.status === "error") {
        open.span.setAttribute("error.type", "tool_error").setStatus({ code: api.SpanStatusCode.ERROR });
      }
      spans.end(open);
    },
  };
}

/** A listener that makes spans for runs, nodes, model calls and tool calls. One serves any number of runs at once. */
export function openTelemetry({ tracerProvider, captureContent = false }: OpenTelemetryOptions = {}): RunListener {
  const spans = new SpanTree((tracerProvider ?? api.trace).getTracer("pawl"), captureContent);
  const handlers = handlersFor(spans, captureContent);
  return {
    wants: (type) => type in handlers,
    onEvent: (event) => handlers[event.type]?.(event as never),
    around(subject, work) {
      const open = spans.get("callId" in subject ? subject.callId : subject.taskId);
      return open ? api.context.with(open.context, work) : work();
    },
  };
}
