import { PawlError, sleep } from "@pawl/base";

/** Options of `reconnectingFetch`. */
export interface ReconnectOptions {
  /** How long to keep trying while no server answers. A minute by default. */
  timeoutMs?: number | undefined;
  /** The fetch that sends the requests. The global one by default. */
  fetch?: typeof fetch | undefined;
}

const RETRY_MS = 500;

/** The end of the path of a request that waits for a run. What comes before it is the root of the API. */
const WAITING = /(\/threads\/[^/]+)?\/runs\/(wait|[^/]+\/join)$/;

/** Gives undefined if the server closed or died before the run ended. */
async function finished(response: Response): Promise<Response | undefined> {
  if (response.status >= 500) return void (await response.body?.cancel());
  const text = await response.text().catch(() => "");
  const body = text.trimStart();
  const closed = body.startsWith('{"__error__"') && JSON.parse(body).__error__.code === "SERVER_CLOSING";
  return response.ok && (body === "" || closed) ? undefined : new Response(text, response);
}

/**
 * A fetch for the SDK's `callerOptions`, with which `runs.wait` and `runs.join` outlive the server that they began on.
 * It joins the same run again, and never repeats the request that started it.
 */
export function reconnectingFetch(options: ReconnectOptions = {}): typeof fetch {
  const { timeoutMs = 60_000, fetch: send = fetch } = options;
  return async (input, init) => {
    const first = await send(input, init);
    const request = input instanceof Request ? input : undefined;
    const url = new URL(request?.url ?? String(input));
    const location = first.headers.get("location");
    if (!first.ok || location === null || !WAITING.test(url.pathname)) return first;

    const join = url.origin + url.pathname.replace(WAITING, "") + location;
    const { headers = request?.headers, signal = request?.signal, credentials } = init ?? {};
    let response: Response | undefined = first;
    let deadline = 0;
    while (true) {
      const result = response && (await finished(response));
      if (result !== undefined) return result;
      signal?.throwIfAborted();
      if (response?.ok) deadline = Date.now() + timeoutMs;
      else if (Date.now() >= deadline) {
        // This has no `cause`, since the SDK would start the run again after a failure to connect.
        throw new PawlError("SERVER_UNREACHABLE", `No server answered in time. The run is not lost: join ${join}.`);
      } else await sleep(RETRY_MS, signal ?? undefined);
      response = await send(join, { headers, signal, credentials }).catch(() => undefined);
    }
  };
}
