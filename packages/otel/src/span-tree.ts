import type { Attributes, Context, Span, SpanOptions, Tracer } from "@opentelemetry/api";
import { isGraphBubbleUp, isGraphInterrupt } from "@pawl/graph";
import { api } from "./api.ts";

/** Marks a context, and those that user code derives from it, with the span whose code is running. */
const OWNER = api.createContextKey("pawl span");

/** The `error.type` of something thrown. */
export const errorType = (error: unknown): string => (error instanceof Error ? error.name : "_OTHER");

/** What the spans within a run need to know of it. */
export interface RunFacts {
  readonly id: string;
  readonly name: string | undefined;
  readonly shared: Attributes;
}

/** A span that has not ended yet. */
export interface OpenSpan {
  readonly span: Span;
  readonly context: Context;
  readonly run: RunFacts;
}

/** The open spans, by the id of their start event. The engine gives every start an end, so none is left open. */
export class SpanTree {
  readonly #open = new Map<string, OpenSpan>();
  /** For a call that gets no span, the span that takes its children. */
  readonly #skipped = new Map<string, OpenSpan>();
  readonly #tracer: Tracer;
  readonly #content: boolean;

  constructor(tracer: Tracer, content: boolean) {
    this.#tracer = tracer;
    this.#content = content;
  }

  get(id: string): OpenSpan | undefined {
    return this.#open.get(id);
  }

  /** The span under which the children of an event go. */
  nearest(id: string | undefined): OpenSpan | undefined {
    return id === undefined ? undefined : (this.#open.get(id) ?? this.#skipped.get(id));
  }

  skip(id: string, parent: OpenSpan): void {
    this.#skipped.set(id, parent);
  }

  start(id: string, parent: OpenSpan | undefined, run: RunFacts, name: string, options: SpanOptions): void {
    const active = api.context.active();
    // The active context is preferred, as user code may have put a span of its own between the two.
    const outer = parent === undefined || active.getValue(OWNER) === parent.span ? active : parent.context;
    const span = this.#tracer.startSpan(name, options, outer);
    this.#open.set(id, { span, context: api.trace.setSpan(outer, span).setValue(OWNER, span), run });
  }

  end(id: string): void {
    this.#open.get(id)?.span.end();
    this.#open.delete(id);
    this.#skipped.delete(id);
  }

  /** Ends a span whose code threw. Pauses and handoffs are thrown too, and are no errors. */
  fail(id: string, error: unknown): void {
    const span = this.#open.get(id)?.span;
    if (isGraphInterrupt(error)) span?.setAttribute("pawl.status", "paused");
    if (span !== undefined && !isGraphBubbleUp(error)) {
      // A message may quote arguments or a prompt, so it counts as content.
      const shown = this.#content && error instanceof Error ? error : undefined;
      if (shown) span.recordException(shown);
      span.setAttribute("error.type", errorType(error));
      span.setStatus({ code: api.SpanStatusCode.ERROR, message: shown?.message });
    }
    this.end(id);
  }
}
