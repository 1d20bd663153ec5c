import type { Json, JsonObject } from "@pawl/trace/format";
import { type ReactNode, useMemo } from "react";
import { MessageContent } from "../content/message-content.tsx";
import { partsOf } from "../content/parts.ts";
import { isMessage, speakerOf, textOf } from "../model/conversation.ts";
import { Paged } from "../ui/paged.tsx";
import { differencesOf } from "../values/differences.ts";
import { isRecord, preview } from "../values/json.ts";
import { JsonTree } from "../values/json-tree.tsx";
import type { StepDifference } from "./comparison.ts";
import { type Column, MarkedText } from "./marked-text.tsx";
import type { Normalizer } from "./normalizer.ts";

type Sides = Pick<StepDifference, "left" | "right">;

/** Two cells side by side. One with nothing in it says so. */
export function Cells({ left, right }: Record<Column, ReactNode>): ReactNode {
  const cell = (column: Column, content: ReactNode): ReactNode => (
    <div className="compare-cell" data-column={column} data-empty={content === undefined}>
      {content ?? "None"}
    </div>
  );
  return (
    <div className="compare-pair">
      {cell("left", left)}
      {cell("right", right)}
    </div>
  );
}

function ValueCells({ left, right }: Sides): ReactNode {
  const text = (value: Json | undefined): string => (typeof value === "string" ? value : "");
  // Quotes tell the text "5" from the number, and show an empty text.
  const areTexts = [left, right].every((value) => value === undefined || text(value).trim() !== "");
  function cell(column: Column, value: Json | undefined): ReactNode {
    if (value === undefined) return undefined;
    return areTexts ? <MarkedText left={text(left)} right={text(right)} column={column} /> : <JsonTree value={value} />;
  }
  return <Cells left={cell("left", left)} right={cell("right", right)} />;
}

function Lines({ left, right }: Sides): ReactNode {
  const lines = useMemo(() => differencesOf(left, right), [left, right]);
  return (
    <Paged items={lines} size={10}>
      {({ path, before, after }) => (
        <div key={path}>
          {path !== "" && <code className="compare-path">{path.replace(/^\./, "")}</code>}
          <ValueCells left={before} right={after} />
        </div>
      )}
    </Paged>
  );
}

function MessageCells({ left, right }: Record<Column, JsonObject | undefined>): ReactNode {
  const texts = { left: left ? textOf(left) : "", right: right ? textOf(right) : "" };
  function cell(column: Column, message: JsonObject | undefined): ReactNode {
    if (message === undefined) return undefined;
    const { role, name, content, calls = [], ...rest } = message;
    const blocks = Array.isArray(content) ? content.filter((block) => partsOf(block)[0]?.kind !== "text") : [];
    const reasoning = blocks.filter((block) => partsOf(block).length === 0);
    const others = { ...rest, ...(reasoning.length > 0 && { reasoning }) };
    return (
      <>
        <strong>{[speakerOf(String(role)), name].filter(Boolean).join(" · ")}</strong>
        {texts[column] !== "" && <MarkedText {...texts} column={column} />}
        <MessageContent content={blocks} />
        <Paged items={calls as JsonObject[]}>
          {({ name, args }, index) => <JsonTree key={index} value={{ [`calls ${name}`]: args }} />}
        </Paged>
        {Object.keys(others).length > 0 && <JsonTree value={others} open={1} />}
      </>
    );
  }
  return <Cells left={cell("left", left)} right={cell("right", right)} />;
}

/** One difference: two messages, or the parts in which two values differ. */
export function DifferenceView({
  contrast,
  normalizer,
}: {
  contrast: StepDifference;
  normalizer: Normalizer;
}): ReactNode {
  const hasStatus = contrast.section === "Tasks" || contrast.section === "Tool calls";
  const [left, right] = [contrast.left, contrast.right].map((value) => {
    const shown = value === undefined ? value : normalizer.of(value);
    return hasStatus && isRecord(shown) ? { status: "finished", ...(shown as JsonObject) } : shown;
  });
  const areMessages = [left, right].every((value) => value === undefined || (isMessage(value) && "role" in value));
  return (
    <div className="contrast">
      <h3>
        {contrast.section}
        {contrast.label !== "" && <code>{contrast.label}</code>}
        {contrast.sent !== undefined && <code className="clip">{preview(contrast.sent)}</code>}
      </h3>
      {areMessages ? (
        <MessageCells left={left as JsonObject | undefined} right={right as JsonObject | undefined} />
      ) : (
        <Lines left={left} right={right} />
      )}
    </div>
  );
}
