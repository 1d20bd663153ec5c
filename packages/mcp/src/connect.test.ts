import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createReactAgent } from "@pawl/agent";
import type { ToolMessage } from "@pawl/messages";
import { scriptedModel } from "@pawl/models";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { connect, pick } from "./fixtures/connection.ts";
import { awkward, everything, everythingOverHttp, filesystem } from "./fixtures/servers.ts";
import { connectMcp, type McpConnection } from "./index.ts";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

const folder = realpathSync(mkdtempSync(join(tmpdir(), "pawl-mcp-")));
afterAll(() => rmSync(folder, { recursive: true }));

const agentCalling = ({ tools }: McpConnection, name: string, args = {}) =>
  createReactAgent({ llm: scriptedModel([{ tool_calls: [{ id: "c1", name, args }] }, "done"]), tools });

async function answerTo(mcp: McpConnection, name: string, args = {}): Promise<ToolMessage> {
  return (await agentCalling(mcp, name, args).invoke({ messages: "go" })).messages[2] as ToolMessage;
}

describe.each(["stdio", "http"])("server-everything over %s", (transport) => {
  let mcp: McpConnection;
  beforeAll(async () => {
    const http = transport === "http" ? await everythingOverHttp() : undefined;
    mcp = await connectMcp({ demo: http ? { url: http.url } : everything() });
    return () => mcp.close().finally(() => http?.child.kill());
  });

  test("text comes back as a string", async () => {
    expect(await answerTo(mcp, "echo", { message: "hi" })).toMatchObject({ content: "Echo: hi", status: "success" });
  });

  test("an image reaches the model as an image block", async () => {
    const { content } = await answerTo(mcp, "get-tiny-image");
    expect(content).toContainEqual({ type: "image", mimeType: "image/png", data: expect.stringMatching(/^iVBOR/) });
  });

  test("structured content is the artifact", async () => {
    const { artifact } = await answerTo(mcp, "get-structured-content", { location: "Chicago" });
    expect(artifact.structuredContent).toHaveProperty("temperature");
  });

  test("links and embedded resources become text", async () => {
    expect((await answerTo(mcp, "get-resource-links", { count: 1 })).content).toContain("demo://resource/");
    expect((await answerTo(mcp, "get-resource-reference")).content).toContain("plaintext resource");
  });

  test("invalid arguments are refused before they are sent", async () => {
    await expect(pick(mcp, "get-sum").invoke({ a: "one", b: 2 })).rejects.toMatchObject({
      code: "INVALID_TOOL_ARGUMENTS",
    });
  });

  test("resources are listed and read, also through a template", async () => {
    const [first] = await mcp.listResources("demo");
    expect(await mcp.readResource("demo", first.uri)).toMatchObject([{ uri: first.uri, text: expect.any(String) }]);
    const templates = await mcp.listResourceTemplates("demo");
    const { uriTemplate } = templates.find((template) => template.uriTemplate.includes("blob"));
    const [{ blob }] = await mcp.readResource("demo", uriTemplate.replace(/{.*}/, "7"));
    expect(atob(blob)).toContain("Resource 7");
  });

  test("a prompt becomes messages, with its arguments and embedded resources", async () => {
    expect(await mcp.listPrompts("demo")).toContainEqual(expect.objectContaining({ name: "args-prompt" }));
    expect(await mcp.getPrompt("demo", "args-prompt", { city: "Oslo" })).toMatchObject([
      { type: "human", content: expect.stringContaining("Oslo") },
    ]);
    const messages = await mcp.getPrompt("demo", "resource-prompt", { resourceType: "Text", resourceId: "3" });
    expect(messages[1].content).toContain("Resource 3");
  });

  test("a missing resource, prompt argument or server is named", async () => {
    await expect(mcp.readResource("demo", "demo://absent")).rejects.toMatchObject({
      code: "MCP_REQUEST_FAILED",
      message: expect.stringContaining("demo://absent"),
    });
    await expect(mcp.getPrompt("demo", "args-prompt")).rejects.toThrow(/prompt args-prompt.*city/s);
    await expect(mcp.listPrompts("dem")).rejects.toThrow('No MCP server is named "dem". Did you mean "demo"?');
  });

  test("a request for a resource stops with its signal", async () => {
    const signal = AbortSignal.abort(new Error("enough"));
    await expect(mcp.readResource("demo", "demo://resource/dynamic/text/1", { signal })).rejects.toThrow("enough");
  });

  test("progress goes to the custom stream", async () => {
    const tool = "trigger-long-running-operation";
    const agent = agentCalling(mcp, tool, { duration: 0.6, steps: 3 });
    const reports = [];
    for await (const report of await agent.stream({ messages: "go" }, { streamMode: "custom" })) reports.push(report);
    expect(reports[0]).toEqual({ type: "mcp_progress", server: "demo", tool, toolCallId: "c1", progress: 1, total: 3 });
  });
});

test("two filesystem servers keep their tools apart, and a failure goes to the model", async () => {
  const other = mkdtempSync(join(folder, "other-"));
  const mcp = await connect({ home: filesystem(folder), other: filesystem(other) });
  const path = join(folder, "note.txt");
  await answerTo(mcp, "home__write_file", { path, content: "héllo" });
  expect(readFileSync(path, "utf8")).toBe("héllo");
  expect((await answerTo(mcp, "other__list_allowed_directories")).content).toContain(other);
  expect(await answerTo(mcp, "home__read_text_file", { path: join(folder, "absent.txt") })).toMatchObject({
    status: "error",
    content: expect.stringContaining("ENOENT"),
  });
  expect(pick(mcp, "home__read_text_file").metadata).toMatchObject({
    mcp: { server: "home", name: "read_text_file", annotations: { readOnlyHint: true } },
  });
});

describe("an awkward server", () => {
  let mcp: McpConnection;
  beforeAll(async () => {
    mcp = await connectMcp({ odd: awkward() });
    return mcp.close;
  });

  test("every page is listed, and a dotted name is called by its own name", async () => {
    expect(mcp.tools.map(({ name }) => name)).toEqual([
      "process_id",
      "crash",
      "ship",
      "wait",
      "cancellations",
      "sound",
    ]);
    expect(await pick(mcp, "process_id").invoke({})).toMatch(/^\d+$/);
  });

  test("a schema that refers to another document is shown whole and checked by the server", async () => {
    expect(pick(mcp, "ship").schema).toHaveProperty("if");
    expect((await answerTo(mcp, "ship", { country: "FR" })).content).toBe("shipped");
    expect((await answerTo(mcp, "ship", { country: "US" })).content).toContain("zip is required in the US");
  });

  test("it has no resources or prompts, so their lists are empty", async () => {
    const lists = [mcp.listResources("odd"), mcp.listResourceTemplates("odd"), mcp.listPrompts("odd")];
    expect(await Promise.all(lists)).toEqual([[], [], []]);
  });

  test("sound is kept in the artifact and only named to the model", async () => {
    expect(await answerTo(mcp, "sound")).toMatchObject({
      content: expect.stringContaining("audio/wav"),
      artifact: { attachments: [{ type: "audio", data: "AAAA" }] },
    });
  });

  test("stopping the run cancels the call on the server", async () => {
    for await (const _ of await agentCalling(mcp, "wait").stream({ messages: "go" }, { streamMode: "custom" })) break;
    await expect.poll(() => pick(mcp, "cancellations").invoke({})).toBe("1");
  });

  test("a crash fails its call, and the next call starts the server again", async () => {
    const before = await pick(mcp, "process_id").invoke({});
    await expect(pick(mcp, "crash").invoke({})).rejects.toMatchObject({ code: "MCP_CONNECTION", server: "odd" });
    const after = await Promise.all([1, 2].map(() => pick(mcp, "process_id").invoke({})));
    expect(after[0]).not.toBe(before);
    expect(after[1]).toBe(after[0]);
  });
});

test("an HTTP server that dies fails the call under way, and is used again once it is back", async () => {
  const first = await everythingOverHttp();
  onTestFinished(() => void first.child.kill());
  const sent = new Set<string | null>();
  const mcp = await connect({
    demo: {
      url: first.url,
      headers: { authorization: "Bearer test" },
      timeout: 600_000,
      fetch(url, init) {
        sent.add(new Headers(init?.headers).get("authorization"));
        return fetch(url, init);
      },
    },
  });
  const exited = once(first.child, "exit");
  const config = { writer: () => first.child.kill("SIGKILL") };
  const call = pick(mcp, "trigger-long-running-operation").invoke({ duration: 500, steps: 5000 }, config as never);
  await expect(call).rejects.toMatchObject({ code: "MCP_CONNECTION" });
  await exited;
  const second = await everythingOverHttp(first.port);
  onTestFinished(() => void second.child.kill());
  expect(await pick(mcp, "echo").invoke({ message: "again" })).toBe("Echo: again");
  expect([...sent]).toEqual(["Bearer test"]);
});

test("close ends even a server that ignores SIGTERM, and later calls say so", async () => {
  const mcp = await connectMcp({ odd: awkward({ STUBBORN: "1" }) });
  const pid = Number(await pick(mcp, "process_id").invoke({}));
  await mcp.close();
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  await expect(pick(mcp, "process_id").invoke({})).rejects.toThrow("has been closed");
});

describe("a server that a launcher such as npx started, and that ignores the end of its input", () => {
  function launched(code: string) {
    const file = join(folder, `pids-${randomUUID()}`);
    const server = `fs.appendFileSync(${JSON.stringify(file)}, process.pid + " "); setInterval(() => {}, 1000); ${code}`;
    const launch = `child_process.spawn(process.execPath, ["-e", ${JSON.stringify(server)}], { stdio: "inherit" })`;
    /** For each time that it was started, whether it still runs. */
    const running = () =>
      readFileSync(file, "utf8")
        .trim()
        .split(" ")
        .map((pid) => {
          // An orphan that has ended is listed as a zombie until the system collects it.
          const runs = /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "state=", "-p", pid], { encoding: "utf8" }).stdout);
          if (runs) process.kill(Number(pid), "SIGKILL");
          return runs;
        });
    return { server: { command: process.execPath, args: ["-e", launch] }, running };
  }

  test("is ended by close, as is the copy that was asked for its versions", async () => {
    const { server, running } = launched(`import(${JSON.stringify(awkward().args?.[0])})`);
    await (await connectMcp({ odd: { ...server, elicitation: true } })).close();
    expect(running()).toEqual([false, false]);
  });

  test("is ended when its handshake fails", async () => {
    const refuse = `(line) => console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, result: {} }))`;
    const { server, running } = launched(`process.stdin.once("data", ${refuse})`);
    await expect(connectMcp({ odd: server })).rejects.toMatchObject({ code: "MCP_CONNECTION" });
    expect(running()).not.toContain(true);
  });
});

test("when one server cannot start, the error names it and the others are gone", async () => {
  const PID_FILE = join(folder, "pid");
  const exitOncePeerRuns = `setInterval(() => fs.existsSync(${JSON.stringify(PID_FILE)}) && process.exit(1), 20)`;
  const broken = { command: process.execPath, args: ["-e", exitOncePeerRuns] };
  await expect(connectMcp({ good: awkward({ PID_FILE }), broken })).rejects.toMatchObject({ server: "broken" });
  expect(() => process.kill(Number(readFileSync(PID_FILE, "utf8")), 0)).toThrow("ESRCH");
});

test("a missing program is named", async () => {
  await expect(connectMcp({ gone: { command: join(folder, "absent") } })).rejects.toThrow(/"gone".*ENOENT/);
});

test.each([
  [{ command: "node" }, "Give each server a name"],
  [{ a: {} }, "command"],
  [{ a: { url: "not a url" } }, "url"],
  [{ a: { command: "node", arguments: [] } }, "arguments"],
  [{ a: { url: "http://127.0.0.1:1", fetch: "proxy" } }, "fetch: Expected a function"],
  [{ a: { command: "node", elicitation: { resend: "all" } } }, "elicitation"],
  [{ a: { command: "node", authProvider: {} } }, "authProvider"],
  [{ a: { url: "http://127.0.0.1:1", authProvider: {} } }, "OAuthClientProvider"],
  [{ a: { url: "http://127.0.0.1:1", authProvider: { token() {} }, headers: { Authorization: "x" } } }, "not both"],
])("%j is refused", async (servers, cause) => {
  await expect(connectMcp(servers as never)).rejects.toMatchObject({
    code: "INVALID_MCP_OPTION",
    message: expect.stringContaining(cause),
  });
});
