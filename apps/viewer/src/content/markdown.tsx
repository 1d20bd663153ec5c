import { createElement, Fragment, memo, type ReactNode, useState } from "react";
import { CopyButton } from "../ui/button.tsx";
import { formatCount } from "../ui/format.ts";
import { type Branch, isSafeLink, parseMarkdown } from "./markdown-tree.ts";
import { OutsideLink, Picture } from "./picture.tsx";

/** How many characters are drawn until the reader asks for the rest. */
const FIRST_CHARACTERS = 20_000;

const PLAIN_TAGS = /^(p|h[1-6]|ul|li|blockquote|strong|em|s|thead|tbody|tr)$/;

function CodeBlock({ code, language }: { code: string; language: string }): ReactNode {
  return (
    <figure className="code-block">
      <figcaption>
        <span className="clip">{language}</span>
        <CopyButton label="Copy the code" text={() => code} />
      </figcaption>
      <pre>
        <code>{code}</code>
      </pre>
    </figure>
  );
}

const drawAll = (branches: Branch[]): ReactNode =>
  createElement(Fragment, null, ...branches.map((branch) => draw(branch)));

function draw({ token, children }: Branch): ReactNode {
  const { type, tag, content } = token;
  const attribute = (name: string): string => String(token.attrGet(name) ?? "");
  if (type === "image") return <Picture source={{ url: attribute("src") }} label={content} />;
  if (type === "code_inline") return <code>{content}</code>;
  if (tag === "code") return <CodeBlock code={content.replace(/\n$/, "")} language={token.info.trim()} />;
  if (tag === "br" || tag === "hr") return createElement(tag);
  if (token.nesting === 0) return content;
  const inner = drawAll(children);
  if (tag === "a" && isSafeLink(attribute("href"))) return <OutsideLink url={attribute("href")}>{inner}</OutsideLink>;
  if (tag === "ol") return <ol start={Number(attribute("start") || 1)}>{inner}</ol>;
  if (tag === "th" || tag === "td")
    return createElement(tag, { "data-align": attribute("style").split(":")[1] }, inner);
  if (tag === "table") return <div className="table">{createElement(tag, null, inner)}</div>;
  return PLAIN_TAGS.test(tag) && !token.hidden ? createElement(tag, null, inner) : inner;
}

const Blocks = memo(({ text, raw }: { text: string; raw: boolean }): ReactNode => {
  const tree = raw ? undefined : parseMarkdown(text);
  return tree === undefined ? <p className="prose">{text}</p> : drawAll(tree);
});

/** Text drawn as Markdown, or with `raw` as it was written. HTML in it stays text, and it makes no request. */
export function Markdown(props: { text: string; raw?: boolean; limit?: number }): ReactNode {
  const { text, raw = false, limit = FIRST_CHARACTERS } = props;
  const [whole, setWhole] = useState(false);
  const cut = !whole && text.length > limit;
  return (
    <div className="markdown">
      <Blocks text={cut ? `${text.slice(0, limit)}…` : text} raw={raw} />
      {cut && (
        <button type="button" className="more" onClick={() => setWhole(true)}>
          Show all {formatCount(text.length)} characters
        </button>
      )}
    </div>
  );
}
