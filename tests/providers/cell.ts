import {
  ENDPOINTS,
  type Json,
  type ModelServer,
  type RecordedRequest,
  type ScriptedResponse,
} from "@pawl/model-server";
import type { RealClient } from "@pawl/model-server/clients.fixture";
import { type ChatModel, chatModel, createAgent, MemorySaver, tool } from "pawl";
import { expect } from "vitest";
import { z } from "zod";

/** One row of the matrix: a check that runs for each client, streamed and not. */
export interface Feature {
  name: string;
  /** For what only some providers have. By default the feature runs for every client. */
  appliesTo?(client: RealClient): boolean;
  onlyStreamed?: boolean;
  check(cell: Cell): Promise<void>;
}

/** A scripted reply, or a function that works it out from the request. */
export type Step = string | ScriptedResponse | ((request: RecordedRequest) => ScriptedResponse);

export const THOUGHT = "Let me think.";
export const THREAD = { configurable: { thread_id: "1" } };

export const modelOf = (client: RealClient): ChatModel => chatModel(client.model, client.options);

/** A scripted reply that calls one tool. */
export const call = (name: string, args: object = {}): ScriptedResponse => ({ toolCalls: [{ name, args }] });

/** One client, streamed or not, with a scripted loopback server behind it. */
export class Cell {
  readonly model: ChatModel;
  /** The amounts with which `pay` has run. */
  readonly paid: number[] = [];
  readonly pay = this.payTool();
  #steps: Step[] = [];

  constructor(
    readonly server: ModelServer,
    readonly client: RealClient,
    /** Every client, on the same server. */
    readonly clients: RealClient[],
    readonly streamed: boolean,
  ) {
    this.model = modelOf(client);
    server.script((request) => {
      const step = this.#steps.shift() ?? { status: 400 };
      const reply = typeof step === "function" ? step(request) : step;
      return { reasoning: THOUGHT, ...(typeof reply === "string" ? { text: reply } : reply) };
    });
  }

  get endings() {
    return ENDPOINTS[this.client.endpoint].endings;
  }

  get lastRequest(): RecordedRequest {
    return this.server.requests.at(-1) as RecordedRequest;
  }

  /** The latest request as text, to look for a value wherever the wire format puts it. */
  get wire(): string {
    return JSON.stringify(this.lastRequest.body);
  }

  payTool(options: { needsApproval?: boolean } = {}) {
    const run = ({ cents }: { cents: number }): string => {
      this.paid.push(cents);
      return `Receipt ${cents}`;
    };
    const schema = z.object({ cents: z.number(), note: z.string().optional() });
    return tool(run, { name: "pay", description: "Pays a fee.", schema, ...options });
  }

  /** An agent with this client, a prompt, the `pay` tool and a checkpointer, unless `options` has others. */
  agent(options: Json = {}): Json {
    const defaults = { model: this.model, prompt: "You work at a library.", tools: [this.pay] };
    return createAgent({ ...defaults, checkpointer: new MemorySaver(), ...options });
  }

  /**
   * Runs `graph` on a text or an input, with `steps` as the server's replies, and gives the final state. The run must
   * use every reply and have no request refused. OpenAI's stored items expire first, as for a thread that is old.
   */
  async run(graph: Json, input: Json, steps: Step[]): Promise<Json> {
    this.#steps = [...steps];
    this.server.expireItems();
    const given = typeof input === "string" ? { messages: [{ role: "user", content: input }] } : input;
    try {
      const state = await (this.streamed ? streamToEnd(graph, given) : graph.invoke(given, THREAD));
      expect(this.#steps, "replies that were not asked for").toEqual([]);
      return state;
    } finally {
      const refused = this.server.requests.find((request) => request.refusal);
      if (refused) expect.fail(`The server refused a request, by the rule that ${refused.refusal}`);
    }
  }

  /** Streams a turn whose reply stays open, and leaves the stream once its text has come. */
  async cancel(graph: Json, input: string, reply: ScriptedResponse & { text: string }): Promise<void> {
    this.#steps = [{ ...reply, breakStream: "hang" }];
    let text = "";
    for await (const [chunk] of await graph.stream({ messages: input }, { ...THREAD, streamMode: "messages" })) {
      text += chunk.text;
      if (text === reply.text) return;
    }
  }

  /** Runs a turn whose last reply is `steps`' last, which is text, and checks that the run ends with it. */
  async turn(graph: Json, input: Json, steps: Step[]): Promise<Json> {
    const state = await this.run(graph, input, steps);
    expect(state.messages.at(-1).text).toBe(steps.at(-1));
    return state;
  }

  /** Checks that the thread can go on, which it cannot if its history is one that the provider refuses. */
  async goOn(graph: Json): Promise<Json> {
    const state = await this.turn(graph, "Anything else?", ["That is all."]);
    expect(this.wire).toContain("Anything else?");
    return state;
  }
}

async function streamToEnd(graph: Json, input: Json): Promise<Json> {
  let state: Json;
  const config = { ...THREAD, streamMode: ["messages", "values"], subgraphs: true };
  for await (const [namespace, mode, data] of await graph.stream(input, config)) {
    if (mode === "values" && namespace.length === 0) state = data.__interrupt__ ? { ...state, ...data } : data;
  }
  return state;
}
