// The engine and the server write their errors for programmers. These are the same facts for a person at a form.

const TYPES = new Map([
  ["string", "text"],
  ["number", "a number"],
  ["int", "a whole number"],
  ["integer", "a whole number"],
  ["boolean", "true or false"],
  ["array", "a list"],
  ["object", "an object"],
  ["record", "an object"],
  ["date", "a date"],
]);

const BOUNDS = new Map([
  ["<=", "at most"],
  ["<", "less than"],
  [">=", "at least"],
  [">", "more than"],
]);

const typeName = (type: string): string => TYPES.get(type) ?? type;

/** Zod's usual messages, each as what follows the field's name. */
const PREDICATES: [RegExp, (...parts: string[]) => string][] = [
  [/^(?:Invalid input: expected .+, received undefined|Required)$/, () => "is required"],
  [/^(?:Invalid input: e|E)xpected (\w+), received (\w+)$/, (a, b) => `must be ${typeName(a)}, not ${typeName(b)}`],
  [/^Too \w+: expected \w+ to (be|have) ([<>]=?)(.+)$/, (verb, by, to) => `must ${verb} ${BOUNDS.get(by)} ${to}`],
  [/^Invalid option: expected one of (.+)$/, (options) => `must be one of ${options.replaceAll('"|"', '", "')}`],
  [/^Invalid (?:input: expected|string: must) (?=["\d])(.+)$/, (value) => `must be ${value}`],
  [/^Invalid string: (must .+)$/, (rule) => rule],
  [/^Invalid input$/, () => "is not valid"],
  [/^Invalid ([\w ]+)$/, (format) => `is not a valid ${format}`],
  [/^((?:must|is|cannot) .+)$/, (rule) => rule],
];

/** A path as a name. People count from 1. */
function placeOf(path: string[]): string {
  const steps = path.map((step) => (/^\d+$/.test(step) ? `item ${Number(step) + 1}` : step));
  return steps.reverse().join(" of ");
}

function issueInWords(issue: string, within: string[], whole: string): string {
  if (/^and \d+ more$/.test(issue)) return issue;
  const [, path, message = issue] = /^(?!(?:Invalid|Too|Unrecognized) )([^:]+): (.+)$/s.exec(issue) ?? [];
  const place = placeOf([...within, ...(path?.split(".") ?? [])]) || whole;
  for (const [pattern, predicate] of PREDICATES) {
    const parts = pattern.exec(message);
    if (parts) return `${place} ${predicate(...parts.slice(1))}`;
  }
  return place === whole ? message : `${place}: ${message}`;
}

function issuesInWords(issues: string, whole: string, within: string[] = []): string {
  const words = issues.split("; ").map((issue) => issueInWords(issue.replace(/\.$/, ""), within, whole));
  return `${words.join("; ")}.`;
}

/** The name of the call at some place in the interrupt whose answer was refused. */
export type CallName = (index: number) => string | undefined;

const EDITED = /(?:^|; )decisions\.(\d+)\.editedAction\.args: /;

function answerInWords(issues: string, callName: CallName | undefined): string {
  const [other, ...edits] = issues.split(EDITED);
  const sentences = other ? [`The answer was not accepted: ${issuesInWords(other, "it")}`] : [];
  for (let at = 0; at < edits.length; at += 2) {
    const name = callName?.(Number(edits[at])) ?? `call ${Number(edits[at]) + 1}`;
    sentences.push(`The edit of ${name} was not accepted: ${issuesInWords(edits[at + 1] as string, "the arguments")}`);
  }
  return sentences.join(" ");
}

const UUID = / ?"?\b[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}\b"?/g;

/** A refusal with its fields named plainly and no ids. One of an unknown kind only loses its ids. */
export function describeRefusal(message: string, callName?: CallName): string {
  const rules: [RegExp, (...parts: string[]) => string][] = [
    [
      /^The answer to interrupt \S+ is invalid: (.+)\. The interrupt is still open\./s,
      (issues) => answerInWords(issues, callName),
    ],
    [
      /^The input has an invalid value for "(.+?)": (.+)/s,
      (key, issues) => `The input was not accepted: ${issuesInWords(issues, "it", [key])}`,
    ],
    [/^The input lacks "(.+?)", which/, (key) => `The input was not accepted: ${key} is required.`],
    [
      /^The run's context is invalid: (.+?)\.(?: Context is not saved.*)?$/s,
      (issues) => `Under Options, ${issuesInWords(issues, "the context")}`,
    ],
    [
      /^The run that stopped here had (.+) in its context/,
      (keys) => `Under Options, give ${keys.replaceAll('"', "")} again, as the run that stopped here had.`,
    ],
    [
      /^The payload of signal "(.+?)" is invalid: (.+)\. It was not sent\./s,
      (name, issues) => `The signal ${name} was not sent: ${issuesInWords(issues, "its payload")}`,
    ],
    [/^The request's body is invalid: config\.(.+)/s, (issues) => `Under Options, ${issuesInWords(issues, "it")}`],
    [/^The request's body is invalid: (.+)/s, (issues) => issuesInWords(issues, "The request")],
    [
      /^The last step ran (.+)\. Name the node that the update is from/s,
      (nodes) => `This step ran ${nodes.replaceAll('"', "")}. Choose below which of them the edit is to come from.`,
    ],
    [/^The thread has an unfinished run\./, () => "A run is under way on this thread. Try again when it has ended."],
    [
      /^The thread waits for a time or a signal/,
      () => "New input would drop what this thread waits for. First answer its interrupt, or choose Stop waiting.",
    ],
    [/^There is no (thread|run) "/, (kind) => `This ${kind} no longer exists.`],
  ];
  for (const [pattern, reword] of rules) {
    const parts = pattern.exec(message);
    if (parts) return reword(...parts.slice(1));
  }
  return message.replace(UUID, "");
}
