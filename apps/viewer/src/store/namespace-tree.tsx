import { Fragment, type ReactNode, useCallback, useState } from "react";
import type { Client } from "../server/client.ts";
import { Problem } from "../ui/notice.tsx";
import { useLoaded } from "../ui/use-async.ts";

const PAGE = 50;

interface TreeProps {
  client: Client;
  selected: string[];
  /** Changes when the store may have. */
  revision: number;
  onSelect: (namespace: string[]) => void;
}

const startsWith = (labels: string[], start: string[]): boolean => start.every((label, at) => labels[at] === label);

function Row({ labels, selected, onSelect }: TreeProps & { labels: string[] }): ReactNode {
  return (
    <button
      type="button"
      className="clip"
      aria-current={labels.length === selected.length && startsWith(selected, labels)}
      style={{ paddingLeft: 10 + labels.length * 14 }}
      onClick={() => onSelect(labels)}
    >
      {labels.at(-1) ?? "All items"}
    </button>
  );
}

/** A page of the namespaces directly within `parent`, and on request the next. Those on the way to the selected one are open. */
function Level({ parent, offset, ...tree }: TreeProps & { parent: string[]; offset: number }): ReactNode {
  const { client, selected, revision } = tree;
  const [more, setMore] = useState(false);
  const request = JSON.stringify({
    prefix: parent,
    max_depth: parent.length + 1,
    limit: PAGE + 1,
    offset,
    relative: true,
  });
  const load = useCallback(
    () => client.send<{ namespaces: string[][] }>("POST", "store/namespaces", JSON.parse(request)),
    [client, request, revision],
  );
  const { value: { namespaces } = { namespaces: [] }, error } = useLoaded(load);
  const children = namespaces.slice(0, PAGE).filter((labels) => labels.length > parent.length);
  const alone = children.length === 1 && offset === 0;
  return (
    <>
      <Problem error={error} />
      {children.map((labels) => (
        <Fragment key={labels.at(-1)}>
          <Row {...tree} labels={labels} />
          {(alone || startsWith(selected, labels)) && <Level {...tree} parent={labels} offset={0} />}
        </Fragment>
      ))}
      {namespaces.length > PAGE &&
        (more ? (
          <Level {...tree} parent={parent} offset={offset + PAGE} />
        ) : (
          <button
            type="button"
            className="more"
            style={{ paddingLeft: 24 + parent.length * 14 }}
            onClick={() => setMore(true)}
          >
            More namespaces
          </button>
        ))}
    </>
  );
}

/** The store's namespaces, loaded level by level and page by page, so that there may be any number. */
export function NamespaceTree(tree: TreeProps): ReactNode {
  return (
    <nav className="scroll" aria-label="Namespaces">
      <h2>Namespaces</h2>
      <Row {...tree} labels={[]} />
      <Level {...tree} parent={[]} offset={0} />
    </nav>
  );
}
