import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { ServerSetupError } from "../protocol/errors.ts";

/** Starts listening, and gives the URL. */
export async function listen(http: Server, port: number, host: string): Promise<string> {
  try {
    // The backlog lets a burst of clients wait while the event loop is busy.
    await once(http.listen({ port, host, backlog: 4096 }), "listening");
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    throw code === "EADDRINUSE"
      ? new ServerSetupError("PORT_IN_USE", `Port ${port} is in use. Choose another, or stop what has it.`, { cause })
      : new ServerSetupError("CANNOT_LISTEN", `Cannot listen on ${host}, port ${port}: ${message}`, { cause });
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`;
}
