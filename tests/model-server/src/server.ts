import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { anthropic } from "./anthropic.ts";
import { openaiChat } from "./openai-chat.ts";
import { openaiResponses } from "./openai-responses.ts";
import type { Api, Json, RecordedRequest, Script, ScriptedResponse, Turn, WireFormat } from "./script.ts";

const FORMATS: Record<Api, WireFormat> = { chat: openaiChat, responses: openaiResponses, anthropic };
const ROUTES: Record<string, Api> = {
  "/v1/chat/completions": "chat",
  "/v1/responses": "responses",
  "/v1/messages": "anthropic",
};

/** A scripted stand-in for OpenAI and Anthropic on a loopback port. No model is behind it. */
export interface ModelServer {
  /** The base URL for ChatAnthropic, which adds `/v1` itself. */
  readonly origin: string;
  /** The base URL for every other client. */
  readonly baseURL: string;
  readonly requests: RecordedRequest[];
  /** Replaces the script and forgets the recorded requests. */
  script(script: Script): void;
  close(): Promise<void>;
}

function sendJson(response: ServerResponse, status: number, body: Json, headers?: Record<string, string>): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

function sendError(response: ServerResponse, status: number, message: string, headers?: Record<string, string>): void {
  sendJson(response, status, { type: "error", error: { type: "api_error", message } }, headers);
}

function sendStream(response: ServerResponse, format: WireFormat, turn: Turn): void {
  const { content, closing, error } = format.events(turn);
  const ending = turn.breakStream === "error" ? [error] : turn.breakStream ? [] : closing;
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of [...content, ...ending]) {
    const name = event.type ? `event: ${event.type}\n` : "";
    response.write(`${name}data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
  }
  if (turn.breakStream !== "hang") response.end();
}

function toTurn(reply: ScriptedResponse, serial: number, model: string): Turn {
  const toolCalls = (reply.toolCalls ?? []).map(({ id, name, args }, index) => ({
    id: id ?? `call_${serial}_${index}`,
    name,
    args: typeof args === "string" ? args : JSON.stringify(args),
  }));
  return { ...reply, serial, model, toolCalls };
}

/** Starts the server. As the providers do, it answers 400 to unpaired tool calls and to blocks it does not know. */
export async function startModelServer(initial: Script = []): Promise<ModelServer> {
  const requests: RecordedRequest[] = [];
  let script = initial;
  let position = 0;
  let serial = 0;

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const api = ROUTES[incoming.url?.split("?")[0] ?? ""];
    if (!api) return sendError(response, 404, `no route ${incoming.url}`);
    const format = FORMATS[api];
    const closed = new Promise<void>((resolve) => response.once("close", resolve));
    const body: Json = await json(incoming);
    const request: RecordedRequest = { api, body, headers: incoming.headers, refusal: format.refusal(body), closed };
    requests.push(request);
    if (request.refusal) return sendError(response, 400, request.refusal);

    const next = typeof script === "function" ? await script(request) : script[position++];
    if (next === undefined) return sendError(response, 400, "the server's script has run out");
    const reply = typeof next === "string" ? { text: next } : next;
    if (reply.status) return sendError(response, reply.status, `scripted ${reply.status}`, reply.headers);
    const turn = toTurn(reply, ++serial, body.model);
    if (body.stream) sendStream(response, format, turn);
    else sendJson(response, 200, format.whole(turn));
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error: unknown) => sendError(response, 400, String(error)));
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
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
