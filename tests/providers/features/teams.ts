import { createHandoffTool, createSupervisor, createSwarm, MemorySaver } from "pawl";
import { expect } from "vitest";
import { type Cell, call, type Feature, type Step } from "../cell.ts";

const FEES = "Fee Desk";
const REFUNDS = "退款";
const LOANS = "выдача книг";

/** Calls the tool at this place in the offer, as the name of a handoff tool is Pawl's to choose. */
const handOff =
  (index: number): Step =>
  ({ tools }) =>
    call(tools.filter((name) => name.startsWith("transfer_to_"))[index] ?? "no_handoff");

const member = (cell: Cell, name: string, tools: unknown[]) =>
  cell.agent({ name, tools, prompt: `You are ${name}.`, checkpointer: undefined });

const supervised = (outputMode: "last_message" | "full_history"): Feature => ({
  name: `a supervisor with ${outputMode}`,
  async check(cell) {
    const agents = [member(cell, FEES, [cell.pay]), member(cell, REFUNDS, []), member(cell, LOANS, [])];
    const team = createSupervisor({ model: cell.model, agents, outputMode }).compile({
      checkpointer: new MemorySaver(),
    });
    const steps = [handOff(0), call("pay", { cents: 45 }), "The fee is paid.", handOff(2), "No loans.", "All done."];
    await cell.turn(team, "Close my account", steps);
    expect(cell.paid).toEqual([45]);
    expect(JSON.stringify(cell.server.requests.at(-2)?.body)).toContain(`You are ${LOANS}.`);
    expect(cell.wire).toMatch(/The fee is paid.*No loans/);
    await cell.goOn(team);
  },
});

export const TEAMS: Feature[] = [
  {
    name: "a swarm",
    async check(cell) {
      const to = (agentName: string) => createHandoffTool({ agentName });
      const agents = [
        member(cell, FEES, [to(REFUNDS), to(LOANS)]),
        member(cell, REFUNDS, [cell.pay, to(LOANS)]),
        member(cell, LOANS, []),
      ];
      const swarm = createSwarm({ agents, defaultActiveAgent: FEES }).compile({ checkpointer: new MemorySaver() });
      await cell.turn(swarm, "Refund me", [handOff(0), call("pay", { cents: 45 }), handOff(0), "No loans."]);
      expect(cell.paid).toEqual([45]);
      expect((await cell.goOn(swarm)).activeAgent).toBe(LOANS);
      // The last agent has no tools, and must still learn what the others did.
      expect(cell.wire).toContain("Receipt 45");
    },
  },
  supervised("last_message"),
  supervised("full_history"),
  {
    name: "an agent as a tool",
    async check(cell) {
      const agent = cell.agent({ tools: [member(cell, FEES, [cell.pay]).asTool({ description: "Settles fees." })] });
      const delegate: Step = ({ tools }) => call(tools[0] ?? "", { task: "Pay 45" });
      await cell.turn(agent, "Pay", [delegate, call("pay", { cents: 45 }), "The fee is paid.", "Done."]);
      expect(cell.paid).toEqual([45]);
      expect(cell.wire).toContain("The fee is paid.");
    },
  },
];
