// The process that is killed, raced or starved of disk. It prints a Report a line, and starts when its input ends.
import { writeSync } from "node:fs";
import { text } from "node:stream/consumers";
import { counter, INVOICES, onThread, openSaver, payInvoices, type Report } from "./programs.ts";

/** Without `messages` it pays invoices, and never gets to the end, so that a kill cannot come too late. */
export interface Job {
  database: string;
  thread: string;
  messages?: string[];
  /** Sends the messages to this many threads at once, whose ids are `thread` and a number. */
  threads?: number;
}

const report = (line: Report): void => void writeSync(1, `${JSON.stringify(line)}\n`);

const { database, thread, messages, threads }: Job = JSON.parse(process.argv[2] as string);
const saver = openSaver(database);
report({ kind: "ready" });
await text(process.stdin);
try {
  if (messages === undefined) await payInvoices(saver, thread, report, INVOICES - 1);
  const chat = counter(saver);
  const send = async (id: string): Promise<void> => {
    for (const message of messages ?? []) {
      await chat.invoke({ messages: message }, { ...onThread(id), idempotencyKey: message });
      report({ kind: "shown", text: threads === undefined ? message : `${id}: ${message}` });
    }
  };
  const ids = threads === undefined ? [thread] : Array.from({ length: threads }, (_, nth) => `${thread} ${nth}`);
  await Promise.all(ids.map(send));
} catch (error) {
  report({ kind: "failed", code: error.code, message: error.message });
}
await saver.close();
