import { errorText, fieldsOf, PawlError } from "@pawl/base";
import type { AIMessage, BaseMessage } from "@pawl/messages";
import { ModelCallError } from "../client/errors.ts";
import { withoutAttachments, withoutLongTextFiles } from "../history/content.ts";
import { hasReasoning, withoutReasoning } from "../history/provider-parts.ts";

// Some rejections cannot be predicted: a model without vision, a corrupt image, an expired link, or thinking that was
// signed for another account. Each would make every later turn of the thread fail, so the request is retried without
// that content.

const ABOUT_THINKING =
  /bound to a different|invalid .?signature|encrypted content .*(verif|decrypt)|thought.?signature/i;
const ABOUT_MEDIA =
  /image|audio|video|\bmedia\b|\bmime|\bfile\b|\bpdf\b|document|vision|multimodal|download|content (block|type|part)|content\W* must be a string/i;

/** Whether the provider, or its client before sending, refused the request for what it holds. */
function isRefusal(error: unknown): boolean {
  if (error instanceof PawlError && !(error instanceof ModelCallError && !error.retryable)) return false;
  const { status = fieldsOf(fieldsOf(error).$metadata).httpStatusCode ?? fieldsOf(error).status_code } =
    fieldsOf(error);
  return status === undefined || [400, 404, 413, 415, 422].includes(status as number);
}

/** A history to try next, and what was left out of it. */
interface Reduced {
  readonly history: BaseMessage[];
  readonly leftOut: string;
}

function changed(
  history: BaseMessage[],
  leftOut: string,
  change: (message: BaseMessage, position: number) => BaseMessage,
): Reduced | undefined {
  const reduced = history.map(change);
  return reduced.some((message, position) => message !== history[position]) ? { history: reduced, leftOut } : undefined;
}

/** The history to try after an overflow. This turn's files stay, since an answer without them would be wrong. */
export function afterOverflow(history: BaseMessage[]): Reduced | undefined {
  const turn = history.findLastIndex(({ type }) => type === "human");
  return changed(history, "the long text files of earlier turns", (message, position) =>
    position < turn ? withoutLongTextFiles(message) : message,
  );
}

/** The history to try after a refusal. Undefined if leaving something out cannot help. */
export function afterRefusal(error: unknown, history: BaseMessage[]): Reduced | undefined {
  if (!isRefusal(error)) return undefined;
  // Use the cause, because a ModelCallError's message includes the model's name, which may contain "vision".
  const text = errorText(error instanceof ModelCallError ? error.cause : error);
  if (ABOUT_THINKING.test(text)) {
    return changed(history, "earlier reasoning", (message) =>
      message.type === "ai" && hasReasoning(message as AIMessage) ? withoutReasoning(message as AIMessage) : message,
    );
  }
  if (!ABOUT_MEDIA.test(text)) return undefined;
  // Drop old attachments first, so that a bad old one does not hide a new one from the model.
  const latest = history.findLastIndex(({ type }) => type === "ai");
  return (
    changed(history, "earlier attachments", (message, position) =>
      position < latest ? withoutAttachments(message) : message,
    ) ?? changed(history, "attachments", withoutAttachments)
  );
}
