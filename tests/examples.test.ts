import { execFile, execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Script, startModelServer } from "@pawl/model-server";
import { Command, InMemoryStore, MemorySaver } from "pawl";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listFolder, readLines } from "../apps/examples/src/folder/folder.ts";
import { folderReport } from "../apps/examples/src/folder-report/graph.ts";
import { supportDesk } from "../apps/examples/src/support-desk/graph.ts";
import { Shop } from "../apps/examples/src/support-desk/shop.ts";
import { builtProgram } from "../scripts/bundling/test-package.ts";

function folderOf(files: Record<string, string | Uint8Array>): string {
  const folder = mkdtempSync(join(tmpdir(), "pawl-examples-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  chmodSync(folder, 0o755);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

function runScript(args: string[], env: NodeJS.ProcessEnv = {}): Promise<{ code: unknown; out: string; err: string }> {
  const options = {
    cwd: fileURLToPath(new URL("..", import.meta.url)),
    env: { ...process.env, PAWL_MODEL: "", ...env },
  };
  return new Promise((resolve) => {
    execFile(process.execPath, args, options, (error, out, err) => resolve({ code: error ? error.code : 0, out, err }));
  });
}

const startProgram = await builtProgram("apps/examples/src/start.ts");

/** Runs the program behind `npm start`. */
const start = (args: string[], env?: NodeJS.ProcessEnv): ReturnType<typeof runScript> =>
  runScript([startProgram, "--out", folderOf({}), ...args], env);

async function startWithModel(folder: string, script: Script) {
  const server = await startModelServer(script);
  onTestFinished(() => server.close());
  const env = { PAWL_MODEL: "openai-compatible:test", OPENAI_COMPATIBLE_BASE_URL: server.baseURL };
  return { ...(await start([folder], env)), requests: server.requests };
}

describe("reading a folder", () => {
  const utf16 = (): Buffer => Buffer.from("\uFEFFcafé one\r\ntwo\r\n", "utf16le");

  test.for([
    ["no final newline", "café one\ntwo"],
    ["CRLF", "café one\r\ntwo\r\n"],
    ["CR", "café one\rtwo\r"],
    ["a byte order mark", "\uFEFFcafé one\ntwo\n"],
    ["UTF-16LE", utf16()],
    ["UTF-16BE", utf16().swap16()],
  ] as const)("a file saved with %s gives the same lines", async ([, content]) => {
    expect(await readLines(folderOf({ "a.txt": content }), "a.txt")).toEqual(["café one", "two"]);
  });

  test("no path or link leads out of the folder or to a hidden file", async () => {
    const outer = folderOf({ "in/a.txt": "fine", "in/.env": "secret", "in-too/b.txt": "secret" });
    const folder = join(outer, "in");
    symlinkSync("../in-too/b.txt", join(folder, "file-link"));
    symlinkSync("../in-too", join(folder, "folder-link"));
    symlinkSync(".env", join(folder, "hidden-link"));
    symlinkSync("a.txt", join(folder, "inner-link"));

    for (const path of [
      "../in-too/b.txt",
      "../absent",
      join(outer, "in-too/b.txt"),
      "file-link",
      "folder-link/b.txt",
    ]) {
      await expect(readLines(folder, path)).rejects.toThrow("outside the folder");
    }
    for (const path of [".env", "hidden-link"]) await expect(readLines(folder, path)).rejects.toThrow("hidden files");
    expect(await readLines(folder, "inner-link")).toEqual(["fine"]);
    expect((await listFolder(folder)).files).toEqual(["a.txt"]);
  });

  test("a pipe is refused rather than waited on", async () => {
    const folder = folderOf({});
    execFileSync("mkfifo", [join(folder, "pipe")]);
    await expect(readLines(folder, "pipe")).rejects.toThrow("not a regular file");
  });

  test("a listing stops at its limit, shallow files first, and says so", async () => {
    const listing = await listFolder(folderOf({ "a/deep.txt": "", "b.txt": "", "c.txt": "" }), 3);
    expect(listing).toEqual({ files: ["b.txt", "c.txt"], skipped: [], truncated: true });
  });
});

describe("the report", () => {
  test("adds up the text files and names what it skipped", async () => {
    const folder = folderOf({
      "a.md": "one two\nthree\n",
      "src/b.ts": "four\n",
      "empty.md": "",
      "image.png": Uint8Array.of(137, 80, 0, 0),
      "huge.log": "x".repeat(3 * 2 ** 20),
      "node_modules/c.js": "left out",
    });
    const { report } = await folderReport.invoke({ folder });
    expect(report[0]).toBe("3 text files, 3 lines, 4 words");
    expect(report).toContain("  .md      2 text files, 2 lines, 3 words");
    expect(report).toContain("  huge.log: larger than 2 MB");
    expect(report).toContainEqual(expect.stringContaining("image.png: binary"));
  });

  test("goes on past files and folders that it may not read", async () => {
    const folder = folderOf({ "a.txt": "one", "locked.txt": "two" });
    chmodSync(join(folder, "locked.txt"), 0);
    mkdirSync(join(folder, "vault"), { mode: 0 });
    // Permissions do not bind root, so it reads as the user "nobody".
    const isRoot = process.geteuid?.() === 0;
    if (isRoot) process.seteuid?.(65534);
    const { report } = await folderReport.invoke({ folder }).finally(() => {
      if (isRoot) process.seteuid?.(0);
      chmodSync(join(folder, "vault"), 0o700);
    });
    expect(report[0]).toBe("1 text file, 1 line, 1 word");
    expect(report.slice(-2)).toEqual(["  vault/: permission denied", "  locked.txt: permission denied"]);
  });
});

describe("npm start", () => {
  test("runs both examples on a folder named from where the user is, with a labelled scripted model", async () => {
    const folder = folderOf({ "a.txt": "an error\n", "b.txt": "fine\nError one\nerror two\n", "c.txt": "fine\n" });
    const { code, out } = await start([basename(folder)], { INIT_CWD: dirname(folder) });
    expect(out).toContain("3 text files, 5 lines, 8 words");
    expect(out).toContain("a scripted stand-in");
    expect(out).toContain(
      '"error" is in 2. b.txt mentions it most, on 2 of its 3 lines. The first is line 2: Error one',
    );
    expect(out).toContain('note "error": Of 3 files');
    expect(code).toBe(0);
  });

  test("writes a recording of each example, and prints its path", async () => {
    const { out } = await start([folderOf({ "only-here.txt": "an error\n" })]);
    const pages = [...out.matchAll(/^recording +(.+)$/gm)].map(([, path = ""]) => path);
    expect(pages.map((page) => basename(page))).toEqual(["folder-report.html", "folder-agent.html"]);
    for (const page of pages) expect(readFileSync(page, "utf8")).toMatch(/id="pawl-recording">[^<]*only-here\.txt/);
  });

  test("runs on an empty folder, and takes a question", async () => {
    const { code, out } = await start([folderOf({}), "--ask", 'Where is "tea"?']);
    expect(out).toContain("0 text files");
    expect(out).toContain('Of 0 files, none mentions "tea".');
    expect(code).toBe(0);
  });

  test.for([
    ["a missing folder", "absent", "", "no such file or directory"],
    ["a file in place of a folder", "a.txt", "", "not a directory"],
    ["an unknown provider", ".", "opnai:gpt-5", 'Unknown model provider "opnai"'],
  ] as const)("reports %s in one line", async ([, path, PAWL_MODEL, message]) => {
    const { code, err } = await start([join(folderOf({ "a.txt": "" }), path)], { PAWL_MODEL });
    expect(err.trimEnd().split("\n")).toEqual([expect.stringContaining(message)]);
    expect(code).toBe(1);
  });

  test("uses the model that PAWL_MODEL names, and keeps it inside the folder", async () => {
    const outer = folderOf({ "in/a.txt": "kettle", "b.txt": "secret" });
    const { code, out, requests } = await startWithModel(join(outer, "in"), [
      { toolCalls: ["a.txt", "../b.txt"].map((path) => ({ name: "read_file", args: { path } })) },
      { toolCalls: [{ name: "save_note", args: { title: "topic", text: "Kettles" } }] },
      "It is about a kettle.",
    ]);
    const [inside, outside] = requests[1]?.body.messages.slice(-2) ?? [];
    expect(inside.content).toContain("kettle");
    expect(outside.content).toContain("outside the folder");
    expect(out).toContain("It is about a kettle.");
    expect(out).toContain('note "topic": Kettles');
    expect(out).not.toContain("scripted");
    expect(code).toBe(0);
  });

  test("prints no control code from a file's name, its text or the model", async () => {
    const codes = "\u001B[2J\u001B]0;title\u0007\u009B1m\u202E\r";
    const name = `a${codes}.txt`;
    const { out } = await startWithModel(folderOf({ [name]: codes }), [
      { toolCalls: [{ name: "read_file", args: { path: name } }] },
      `Begin ${codes} end.`,
    ]);
    expect(out).toMatch(/Begin .* end\./);
    expect(out.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202E]/u);
  });
});

describe("the support desk", () => {
  test("loads from the config that npm run dev serves", async () => {
    const draw = ["apps/cli/src/main.ts", "draw", "support-desk", "--config", "apps/examples/pawl.json"];
    const { code, out } = await runScript(["--import", "tsx", ...draw]);
    expect(out).toMatch(/"front_desk".+"refunds"/s);
    expect(code).toBe(0);
  });

  test("runs on a provider's client, from the handoff to the structured result", async () => {
    const refund = { order: 1041, cents: 900 };
    const resolution = { refunded: [refund], declined: [] };
    const server = await startModelServer([
      { toolCalls: [{ name: "transfer_to_refunds", args: {} }] },
      { toolCalls: [{ name: "refund", args: refund }] },
      { toolCalls: [{ name: "Resolution", args: resolution }] },
    ]);
    vi.stubEnv("OPENAI_COMPATIBLE_BASE_URL", server.baseURL);
    onTestFinished(() => {
      vi.unstubAllEnvs();
      return server.close();
    });
    const shop = new Shop();
    const desk = supportDesk(shop, "openai-compatible:test").compile({
      checkpointer: new MemorySaver(),
      store: new InMemoryStore(),
    });
    const thread = { configurable: { thread_id: "1" } };
    await desk.invoke({ messages: "The kettle's lid is cracked." }, thread);
    const done = await desk.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), thread);
    expect(done.structuredResponse).toEqual(resolution);
    expect(shop.orders("ada")[0]?.refunded).toBe(900);
  });
});
