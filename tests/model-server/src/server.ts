import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { ENDPOINTS, type Endpoint } from "./endpoints.ts";
import { items } from "./formats/openai-responses.ts";
import type { WireFormat } from "./formats/wire-format.ts";
import { firstProblem, type StoredItems } from "./rules/rule.ts";
import type { Json, RecordedRequest, Script, ScriptedResponse, Turn } from "./script.ts";

/** A scripted stand-in for the model providers on a loopback port. No model is behind it. */
export interface ModelServer {
  /** The base URL for ChatAnthropic, which adds `/v1` itself. Other providers are under it: see `ENDPOINTS`. */
  readonly origin: string;
  /** The base URL for every other client of OpenAI or Anthropic. */
  readonly baseURL: string;
  readonly requests: RecordedRequest[];
  /** Replaces the script and forgets the recorded requests. */
  script(script: Script): void;
  /** Forgets the items that OpenAI's Responses API has stored, as OpenAI does in time. */
  expireItems(): void;
  close(): Promise<void>;
}

function sendJson(response: ServerResponse, status: number, body: Json, headers?: Record<string, string>): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

function streamedEvents(format: WireFormat, turn: Turn): Json[] {
  const { opening, content, closing } = format.events(turn);
  const error = (status: number): Json => format.errorEvent(status, turn.errorMessage ?? "scripted stream error");
  if (turn.streamError) return [...opening, error(turn.streamError)];
  if (turn.breakStream === "error") return [...opening, ...content, error(503)];
  return [...opening, ...content, ...(turn.breakStream ? [] : closing)];
}

function sendTurn(response: ServerResponse, format: WireFormat, turn: Turn, streamed: boolean): void {
  const headers = format.headers?.(200, turn.serial);
  if (!streamed) {
    sendJson(response, 200, format.whole(turn), headers);
    return;
  }
  response.writeHead(200, { "content-type": format.framing.contentType, ...headers });
  for (const event of streamedEvents(format, turn)) response.write(format.framing.encode(event));
  if (turn.breakStream !== "hang") response.end();
}

function toTurn(endpoint: Endpoint, scripted: ScriptedResponse, request: RecordedRequest, serial: number): Turn {
  const reply = endpoint.limit?.(scripted, request) ?? scripted;
  const toolCalls = (reply.toolCalls ?? []).map(({ id, name, args }, index) => ({
    id: id ?? endpoint.callId?.(serial, index, name) ?? `call_${serial}_${index}`,
    name,
    args: typeof args === "string" ? args : JSON.stringify(args),
  }));
  return { ...reply, serial, model: request.model, request: request.body, toolCalls };
}

async function readRequest(
  { path, format }: Endpoint,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<RecordedRequest> {
  const closed = new Promise<void>((resolve) => response.once("close", resolve));
  const body: Json = await json(incoming);
  const inPath = path.exec(pathOf(incoming))?.groups;
  return {
    api: format.api,
    model: inPath?.model ?? body.model,
    streamed: Boolean(inPath?.stream ?? body.stream),
    body,
    headers: incoming.headers,
    tools: format.toolNames(body),
    hasFormat: format.hasFormat(body),
    closed,
  };
}

const pathOf = (incoming: IncomingMessage): string => decodeURIComponent(incoming.url?.split("?")[0] ?? "");

function refusalOf({ rules }: Endpoint, request: RecordedRequest, stored: StoredItems): string | undefined {
  const refusal = firstProblem(rules, ({ name, check }) => {
    const problem = check(request, stored);
    return problem && `${name}: ${problem}`;
  });
  return refusal || undefined;
}

/** Starts the server. It answers 400 to a request that breaks one of its provider's rules. */
export async function startModelServer(initial: Script = []): Promise<ModelServer> {
  const requests: RecordedRequest[] = [];
  const stored = new Map<string, { reasoningId?: string }>();
  let script = initial;
  let position = 0;
  let serial = 0;

  function store(turn: Turn): void {
    const output = items(turn);
    for (const [index, { id }] of output.entries()) {
      stored.set(id, output[index - 1]?.type === "reasoning" ? { reasoningId: output[index - 1].id } : {});
    }
  }

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const endpoint = Object.values(ENDPOINTS).find(({ path }) => path.test(pathOf(incoming)));
    if (!endpoint) return sendJson(response, 404, { error: { message: `no route ${incoming.url}` } });
    const { format } = endpoint;
    const fail = (status: number, message: string, headers?: Record<string, string>): void =>
      sendJson(response, status, format.errorBody(status, message), { ...format.headers?.(status, 0), ...headers });

    const request = await readRequest(endpoint, incoming, response);
    request.refusal = refusalOf(endpoint, request, stored);
    requests.push(request);
    if (request.refusal) return fail(400, request.refusal);

    const next = typeof script === "function" ? await script(request) : script[position++];
    if (next === undefined) return fail(400, "the server's script has run out");
    const reply = typeof next === "string" ? { text: next } : next;
    const status = reply.status ?? (request.streamed ? undefined : reply.streamError);
    if (status) return fail(status, reply.errorMessage ?? `scripted ${status}`, reply.headers);
    const turn = toTurn(endpoint, reply, request, ++serial);
    request.replyId = format.replyId(serial);
    if (endpoint === ENDPOINTS["openai-responses"] && request.body.store !== false) store(turn);
    sendTurn(response, format, turn, request.streamed);
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error: unknown) =>
      sendJson(response, 400, { error: { message: String(error) } }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    baseURL: `${origin}/v1`,
    requests,
    script(next) {
      script = next;
      position = 0;
      requests.length = 0;
    },
    expireItems: () => stored.clear(),
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
