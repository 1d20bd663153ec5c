import { AIMessage, type BaseMessage, tool } from "pawl";
import * as z from "zod";

/** The tools of a lending library, which the tests in this folder share. */
export const lateFee = tool(
  ({ days, rate }) => {
    if (days > 365) throw new Error("That book counts as lost");
    return days * rate;
  },
  {
    name: "late_fee",
    description: "Work out the fee for an overdue book.",
    schema: z.object({ days: z.number().describe("Days overdue"), rate: z.number().describe("Cents a day") }),
  },
);

export const findShelf = tool(async ({ title }) => (title === "Dune" ? "Shelf 12" : "Not in stock"), {
  name: "find_shelf",
  description: "Find where a book stands.",
  schema: z.object({ title: z.string() }),
});

export const printTicket = tool(({ reader }) => `Ticket for ${reader}`, {
  name: "print_ticket",
  description: "Print a queue ticket.",
  schema: z.object({ reader: z.string() }),
  returnDirect: true,
});

/** An AI message that makes these calls, with the ids c0, c1 and so on. */
export function asking(...calls: [name: string, args?: object][]): AIMessage {
  const tool_calls = calls.map(([name, args = {}], index) => ({
    type: "tool_call" as const,
    id: `c${index}`,
    name,
    args,
  }));
  return new AIMessage({ content: "", tool_calls });
}

/** The text of each tool result. */
export function results(messages: readonly BaseMessage[]): string[] {
  return messages.filter((message) => message.type === "tool").map((message) => message.text);
}
