import type { Context, Span, SpanOptions, Tracer } from "@opentelemetry/api";
import { isGraphBubbleUp, isGraphInterrupt } from "@pawl/graph";
import { api } from "./api.ts";

/** Marks a context, and those that user code derives from it, with the span whose code is running. */
const OWNER = api.createContextKey("pawl span");

/** The `error.type` of something thrown. */
export const errorType = (error: unknown): string => (error instanceof Error ? error.name : "_OTHER");

/** A span that has not ended yet. */
export interface OpenSpan {
  readonly id: unknown;
  readonly span: Span;
  readonly context: Context;
  readonly parent: OpenSpan | undefined;
  readonly children: Set<OpenSpan>;
}

/** The open spans, by the id of what they stand for. A failure ends all that is below it, so none is left open. */
export class SpanTree {
  readonly #open = new Map<unknown, OpenSpan>();
  readonly #tracer: Tracer;
  readonly #content: boolean;

  constructor(tracer: Tracer, content: boolean) {
    this.#tracer = tracer;
    this.#content = content;
  }

  get(id: unknown): OpenSpan | undefined {
    return this.#open.get(id);
  }

  start(id: unknown, parent: OpenSpan | undefined, name: string, options: SpanOptions): void {
    const active = api.context.active();
    // The active context is preferred, as user code may have put a span of its own between the two.
    const outer = parent === undefined || active.getValue(OWNER) === parent.span ? active : parent.context;
    const span = this.#tracer.startSpan(name, options, outer);
    const context = api.trace.setSpan(outer, span).setValue(OWNER, span);
    const open: OpenSpan = { id, span, context, parent, children: new Set() };
    parent?.children.add(open);
    this.#open.set(id, open);
  }

  end(open: OpenSpan): void {
    this.#open.delete(open.id);
    open.parent?.children.delete(open);
    open.span.end();
  }

  /** Ends a span whose code threw. Pauses and handoffs are thrown too, and are no errors. */
  fail(open: OpenSpan, error: unknown): void {
    this.failChildren(open, error);
    if (isGraphInterrupt(error)) open.span.setAttribute("pawl.status", "paused");
    if (!isGraphBubbleUp(error)) {
      // A message may quote arguments or a prompt, so it counts as content.
      const shown = this.#content && error instanceof Error ? error : undefined;
      if (shown) open.span.recordException(shown);
      open.span.setAttribute("error.type", errorType(error));
      open.span.setStatus({ code: api.SpanStatusCode.ERROR, message: shown?.message });
    }
    this.end(open);
  }

  /** Ends the work that a failure has cut off, which may never report back. */
  failChildren({ children }: OpenSpan, error: unknown): void {
    for (const child of children) this.fail(child, error);
  }
}
