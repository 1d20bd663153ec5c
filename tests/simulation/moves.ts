import { END, type Loose } from "pawl";
import { type Answer, bare, byId, describeAnswers, otherAnswer, randomAnswer } from "./answers.ts";
import type { Hazard } from "./hazards.ts";
import { Branch } from "./ledger.ts";
import { type Bookmark, checkpointId, type Operator } from "./operator.ts";

/** Something unusual that the operator does between runs. */
interface Move {
  possible(operator: Operator): boolean;
  make(operator: Operator): Promise<unknown>;
}

const isPaused = ({ client }: Operator): boolean => client.status === "paused";
const hasBegun = ({ client }: Operator): boolean => client.status !== "empty";
const isAtRest = ({ client }: Operator): boolean => client.status === "paused" || client.status === "ended";
const isUnfinished = (operator: Operator): boolean => hasBegun(operator) && operator.client.status !== "ended";

/** The answers whose interrupts are no longer open. */
const spentAnswers = ({ sent, open }: Operator): Answer[] =>
  [...sent.values()].filter(({ shown }) => !open.some(({ id }) => id === shown.id));

/** Whether the thread may still stand at a step. One that went on from an older branch does so in a copy. */
const mayBeHead = (state: Bookmark["state"], head: Bookmark["state"] | undefined): boolean =>
  checkpointId(state) === checkpointId(head) ||
  (head?.metadata?.source === "resume" && head.metadata.step === state.metadata?.step);

const pastAnswers = ({ answered, client }: Operator) => answered.filter(({ state }) => !mayBeHead(state, client.state));

function checkRefused({ world }: Operator, error: Loose | undefined, code?: string): void {
  const refused = error?.name === "InvalidResumeError" && (code === undefined || error.code === code);
  const detail = () => (error ? `It failed with ${error.code}: ${error.message}` : "The answer was accepted.");
  world.record.check("spent-answer-is-refused", refused, detail);
}

async function answerTwiceInTurn(operator: Operator): Promise<void> {
  const [answer] = (await operator.answer({ faulty: false })) as [Answer];
  const { open, client, world } = operator;
  // A crash at a chosen save may have kept the first answer from being saved.
  if (!isAtRest(operator) || operator.sent.get(answer.shown.id) !== answer) return;
  // A bare answer that comes after the next interrupt has opened is an answer to that interrupt.
  const isBare = open.length === 0 && operator.random.chance(0.5);
  world.record.log(`send the same answer again, ${isBare ? "bare" : "by id"}`);
  checkRefused(operator, await client.refusal(isBare ? bare(answer) : byId([answer])));
}

async function answerLate(operator: Operator): Promise<void> {
  const answers = [operator.random.pick(spentAnswers(operator))];
  operator.world.record.log(`answer late: ${describeAnswers(answers)}`);
  checkRefused(operator, await operator.client.refusal(byId(answers)));
}

async function fork(operator: Operator): Promise<void> {
  const { client, random, world } = operator;
  // A run from the unfinished end of a branch goes on with that branch, and is no fork.
  const ends = [client, ...operator.leftOpen, ...operator.leftStopped].map(({ state }) => checkpointId(state));
  const older = (await client.history()).filter((state) => !ends.includes(checkpointId(state)));
  if (older.length === 0) return;
  const from = random.pick(older);
  const onAccepted = (): void => operator.switchTo(new Branch());
  const replays = from.next.length > 0 && random.chance(0.6);
  world.record.log(`fork at step ${from.metadata?.step}, before [${from.next}]${replays ? ", with null" : ""}`);
  if (replays) await client.run([null], { from, faulty: true, onAccepted });
  else await operator.sendInput(undefined, { from, onAccepted });
}

async function answerOlderBranch(operator: Operator): Promise<void> {
  const { client, random, world } = operator;
  if (operator.leftOpen.length === 0) await fork(operator);
  if (operator.leftOpen.length === 0) return;
  const bookmark = random.pick(operator.leftOpen);
  const { state, branch } = bookmark;
  const answers = [randomAnswer(random.pick(state.interrupts), random)];
  world.record.log(`answer on the branch left at step ${state.metadata?.step}: ${describeAnswers(answers)}`);
  const onAccepted = (): void => {
    operator.leftOpen = operator.leftOpen.filter((other) => other !== bookmark);
    operator.leftStopped.push(spent(bookmark));
    operator.switchTo(branch);
    operator.accept(answers);
  };
  await client.run([byId(answers)], { from: state, faulty: true, onAccepted });
}

/** The end of a branch that is not to be continued again, and not to be forked from either. */
const spent = ({ state, branch }: Bookmark): Bookmark => ({ state: { ...state, tasks: [] }, branch });

const failedBranches = ({ leftStopped }: Operator) =>
  leftStopped.filter(({ state }) => state.tasks.some(({ error, result }) => error !== undefined && !result));

async function retryOlderBranch(operator: Operator): Promise<void> {
  const bookmark = operator.random.pick(failedBranches(operator));
  operator.world.record.log(`continue the branch that failed at step ${bookmark.state.metadata?.step}`);
  const onAccepted = (): void => operator.switchTo(bookmark.branch);
  operator.leftStopped = operator.leftStopped.map((one) => (one === bookmark ? spent(one) : one));
  await operator.client.run([null], { from: bookmark.state, faulty: false, onAccepted });
}

async function answerAnsweredCheckpoint(operator: Operator): Promise<void> {
  const { client, random, world } = operator;
  if (pastAnswers(operator).length === 0) await operator.answer();
  if (pastAnswers(operator).length === 0) return;
  const bookmark = random.pick(pastAnswers(operator));
  const { state, branch } = bookmark;
  const repeats = random.chance(0.3);
  const answers = repeats ? bookmark.answers : bookmark.answers.map(otherAnswer);
  world.record.log(
    `answer step ${state.metadata?.step} ${repeats ? "as before" : "anew"}: ${describeAnswers(answers)}`,
  );
  if (repeats) return checkRefused(operator, await client.refusal(byId(answers), {}, state), "ALREADY_ANSWERED");
  const onAccepted = (): void => {
    operator.answered = operator.answered.filter((other) => other !== bookmark);
    operator.switchTo(branch);
    operator.accept(answers);
  };
  await client.run([byId(answers)], { from: state, faulty: true, onAccepted });
}

async function copy(operator: Operator): Promise<void> {
  const { ledger, record } = operator.world;
  record.log("copy the thread, and go on with the copy");
  ledger.branch = ledger.branch.fork();
  operator.world.waits.leaveBranch();
  operator.leftStopped = [...operator.leftStopped, ...operator.leftOpen].map(spent);
  operator.leftOpen = [];
  operator.answered = [];
  await operator.client.moveToCopy();
}

async function updateState(operator: Operator): Promise<void> {
  const { application, client, random, world } = operator;
  const ends = random.chance(0.3);
  world.record.log(ends ? "updateState as END" : "updateState");
  if (!ends) return client.updateState(application.harmlessUpdate);
  await client.updateState(null, END);
  await operator.sendInput(undefined, { faulty: false });
}

async function omitContext({ client, open, random, world }: Operator): Promise<void> {
  const input = random.chance(0.5) ? byId([randomAnswer(random.pick(open), random)]) : null;
  world.record.log(`${input ? "answer" : "continue"} without the context`);
  const error = await client.refusal(input, { context: undefined });
  world.record.check("context-is-kept", error?.code === "MISSING_CONTEXT", () => "It was not refused for its context.");
}

/** Only for a thread at rest. After a stopped run, any code would first save the results that the run could not. */
function tryOtherRelease({ application, client, open, random, world }: Operator, older: boolean): Promise<void> {
  const answers = open.map((shown) => randomAnswer(shown, random));
  const input = random.pick([null, application.input(0, 0), ...(open.length > 0 ? [byId(answers)] : [])]);
  world.record.log(older ? "older code tries the thread" : "a release whose migration fails tries the thread");
  return older
    ? client.refusedBy({ version: client.savedBy - 1 }, "NEWER_THREAD", input)
    : client.refusedBy({ version: world.release.version + 1, migrationFails: true }, "MIGRATION_FAILED", input);
}

/** A rolling deploy: the new version takes one turn, and then a process that still has the old one gets the thread. */
async function rollOut(operator: Operator): Promise<void> {
  const { client, world } = operator;
  const version = world.release.version + 1;
  world.record.log(`roll out version ${version}`);
  await client.deploy({ version });
  await operator.proceed();
  if (client.savedBy === version && isAtRest(operator)) await tryOtherRelease(operator, true);
}

function remind(operator: Operator): Promise<void> {
  return operator.sendInput(operator.application.position(operator.client.state?.values ?? {})?.job);
}

export const MOVES: Partial<Record<Hazard, Move>> = {
  "new-job": { possible: hasBegun, make: (operator) => operator.sendInput() },
  reminder: { possible: (operator) => isUnfinished(operator) && operator.application.takesReminders, make: remind },
  "answer-twice-at-once": { possible: isPaused, make: (operator) => operator.answer({ copies: 2, faulty: false }) },
  "answer-twice-in-turn": { possible: isPaused, make: answerTwiceInTurn },
  "late-answer": { possible: (operator) => isAtRest(operator) && spentAnswers(operator).length > 0, make: answerLate },
  fork: { possible: hasBegun, make: fork },
  "answer-older-branch": {
    possible: (operator) => isPaused(operator) || operator.leftOpen.length + failedBranches(operator).length > 0,
    make: (operator) => (failedBranches(operator).length > 0 ? retryOlderBranch : answerOlderBranch)(operator),
  },
  "answer-answered-checkpoint": {
    possible: (operator) => isPaused(operator) || pastAnswers(operator).length > 0,
    make: answerAnsweredCheckpoint,
  },
  copy: { possible: isUnfinished, make: copy },
  "update-state": { possible: isUnfinished, make: updateState },
  "missing-context": { possible: isPaused, make: omitContext },
  "older-code": { possible: hasBegun, make: rollOut },
  "failed-migration": { possible: isAtRest, make: (operator) => tryOtherRelease(operator, false) },
};
