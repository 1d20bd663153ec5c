import { hash } from "node:crypto";
import type { Case, Side } from "../case.ts";
import { type Library, loadLangGraph, loadPawl } from "../library.ts";
import { type Backend, memory, needsBetterSqlite, needsPostgres, postgres, sqlite } from "../savers.ts";

const MESSAGE_BYTES = 1024;

/** The delta channel writes a snapshot every 100 updates, so these turns hold one whole cycle of its cost. */
const WINDOW = 50;

/** The nth message. Each is different, and no saver gains by compressing it. */
const textOf = (nth: number): string =>
  Array.from({ length: 12 }, (_, part) => hash("sha512", `${nth}.${part}`, "base64url"))
    .join(" ")
    .slice(0, MESSAGE_BYTES);

/** A chat of `turns` turns on one thread. All but the last WINDOW are its set-up, after `warmUpMs` of other chats. */
function chat(side: "pawl" | "peer" | "delta", backend: Backend, turns: number, warmUpMs = 0): Side {
  return async () => {
    const library = await (side === "pawl" ? loadPawl() : loadLangGraph());
    const { StateGraph, StateSchema, START } = library;
    const field: Library["MessagesValue"] = Reflect.get(
      library,
      side === "delta" ? "MessagesDeltaValue" : "MessagesValue",
    );
    const texts = Array.from({ length: 2 * turns }, (_, nth) => textOf(nth));
    const { checkpointer, remove } = await backend(library, side === "pawl");
    const graph = new StateGraph(new StateSchema({ messages: field }))
      .addNode("reply", ({ messages }) => ({
        messages: [{ role: "assistant", content: texts[messages.length] as string }],
      }))
      .addEdge(START, "reply")
      .compile({ checkpointer });
    const take = (turn: number, thread_id = "chat") =>
      graph.invoke(
        { messages: [{ role: "user", content: texts[2 * turn] as string }] },
        { configurable: { thread_id }, durability: "sync" },
      );

    for (let nth = 0, until = performance.now() + warmUpMs; performance.now() < until; nth++) {
      await take(nth % turns, `other ${Math.floor(nth / turns)}`);
    }
    for (let turn = 0; turn < turns - WINDOW; turn++) await take(turn);
    async function lastTurns(): Promise<unknown> {
      for (let turn = turns - WINDOW; turn < turns - 1; turn++) await take(turn);
      const { messages } = await take(turns - 1);
      return [messages.length, messages[0]?.content, messages.at(-1)?.content];
    }
    return Object.assign(lastTurns, { finish: remove });
  };
}

const ofLength = (turns: number) => ({
  expected: [2 * turns, textOf(0), textOf(2 * turns - 1)],
  cold: true,
  once: true,
});

function atTurn300(name: string, backend: Backend, against: "peer" | "delta", rest: Partial<Case>, warmUpMs = 0): Case {
  const turns = 300 + WINDOW / 2;
  const sides = { pawl: chat("pawl", backend, turns, warmUpMs), [against]: chat(against, backend, turns, warmUpMs) };
  return { ...ofLength(turns), name: `turn/${name}`, per: "turn at turn 300 of a chat", units: WINDOW, sides, ...rest };
}

const stored = (turns: number): Case => ({
  ...ofLength(turns),
  name: `bytes/${turns}`,
  per: `byte of text in ${turns.toLocaleString("en-US")} turns, on SQLite`,
  units: 2 * turns * MESSAGE_BYTES,
  figure: "bytes",
  sides: { pawl: chat("pawl", sqlite, turns) },
});

const growth = (name: string, backend: Backend, needs?: Case["needs"]): Case[] =>
  [500, 2000, 5000].map((turns) => ({
    ...ofLength(turns),
    name: `growth/${name}/${turns}`,
    per: "turn",
    units: WINDOW,
    large: true,
    needs,
    sides: { pawl: chat("pawl", backend, turns) },
  }));

export const cases: Case[] = [
  atTurn300("memory", memory, "peer", { once: false }),
  atTurn300("warm", memory, "peer", { once: false }, 1000),
  atTurn300("sqlite", sqlite, "delta", { figure: "wallMs", needs: needsBetterSqlite }),
  atTurn300("postgres", postgres, "delta", { figure: "wallMs", needs: needsPostgres }),
  {
    ...stored(200),
    needs: needsBetterSqlite,
    sides: { ...stored(200).sides, peer: chat("peer", sqlite, 200), delta: chat("delta", sqlite, 200) },
  },
  stored(2000),
  stored(5000),
  ...growth("memory", memory),
  ...growth("sqlite", sqlite),
  ...growth("postgres", postgres, needsPostgres),
];
