import { type ReactNode, useCallback, useState } from "react";
import type { Client } from "../server/client.ts";
import type { StoreItem } from "../server/resources.ts";
import { Page } from "../shell/page.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { formatAge } from "../ui/format.ts";
import { Empty, Failure } from "../ui/notice.tsx";
import { useLoaded } from "../ui/use-async.ts";
import { JsonTree } from "../values/json-tree.tsx";
import { ItemDialog } from "./item-dialog.tsx";

const PAGE = 25;
const MOST_NAMESPACES = 200;

/** Every namespace and each of its ancestors, once, each before those inside it. */
function withAncestors(namespaces: string[][]): string[][] {
  const prefixes = namespaces.flatMap((labels) => labels.map((_, depth) => labels.slice(0, depth + 1)));
  return [[], ...new Map(prefixes.map((labels) => [JSON.stringify(labels), labels])).values()];
}

function ItemCard({ item, onEdit }: { item: StoreItem; onEdit: (() => void) | undefined }): ReactNode {
  return (
    <article className="state-key" aria-label={item.key}>
      <header>
        <code className="clip">{item.key}</code>
        <span className="tag clip">{item.namespace.join(" / ")}</span>
        <span className="spacer" />
        <small>{formatAge(item.updated_at)}</small>
        {onEdit && <IconButton icon="edit" label={`Edit ${item.key}`} onClick={onEdit} />}
      </header>
      <JsonTree value={item.value} />
    </article>
  );
}

/** Long-term memory: browse by namespace, search, and change items. */
export function StorePage({
  client,
  lead,
  readOnly,
}: {
  client: Client;
  lead: ReactNode;
  readOnly: boolean;
}): ReactNode {
  const [{ prefix, offset, words }, setPlace] = useState({ prefix: [] as string[], offset: 0, words: "" });
  const [editing, setEditing] = useState<Partial<StoreItem>>();
  const load = useCallback(async () => {
    const search = { namespace_prefix: prefix, query: words || undefined, limit: PAGE + 1, offset, refresh_ttl: false };
    const [{ namespaces }, { items }] = await Promise.all([
      client.send<{ namespaces: string[][] }>("POST", "store/namespaces", { limit: MOST_NAMESPACES }),
      client.send<{ items: StoreItem[] }>("POST", "store/items/search", search),
    ]);
    return { namespaces, items };
  }, [client, prefix, words, offset]);
  const { value, error, reload } = useLoaded(load);
  const turn = (pages: number) => () => setPlace({ prefix, words, offset: offset + pages * PAGE });

  const add = !readOnly && (
    <Button icon="plus" onClick={() => setEditing({ namespace: prefix })}>
      Add item
    </Button>
  );
  return (
    <Page lead={lead} title="Store" subtitle="Memory that threads share" actions={add}>
      <div className="store">
        <nav className="scroll" aria-label="Namespaces">
          <h2>Namespaces</h2>
          {withAncestors(value?.namespaces ?? []).map((labels) => (
            <button
              type="button"
              className="clip"
              key={JSON.stringify(labels)}
              aria-current={JSON.stringify(labels) === JSON.stringify(prefix)}
              style={{ paddingLeft: 10 + labels.length * 14 }}
              onClick={() => setPlace({ prefix: labels, words, offset: 0 })}
            >
              {labels.at(-1) ?? "All items"}
            </button>
          ))}
        </nav>
        <div className="view">
          <form
            className="toolbar"
            action={(data) => setPlace({ prefix, offset: 0, words: String(data.get("words")) })}
          >
            <input
              type="search"
              name="words"
              aria-label="Search the store"
              placeholder="Search, and press Enter"
              defaultValue={words}
            />
            <IconButton icon="retry" label="Refresh" onClick={reload} />
            <IconButton icon="left" label="Previous page" disabled={offset === 0} onClick={turn(-1)} />
            <IconButton
              icon="right"
              label="Next page"
              disabled={(value?.items.length ?? 0) <= PAGE}
              onClick={turn(1)}
            />
          </form>
          {error !== undefined ? (
            <Failure title="The store could not be read" error={error} onRetry={reload} />
          ) : value?.items.length === 0 ? (
            <Empty icon="store" title={words ? "Nothing matches" : "Nothing is stored here"}>
              {words ? "Try other words, or another namespace." : "What nodes and tools put in the store shows here."}
            </Empty>
          ) : (
            <div className="scroll stack">
              {value?.items.slice(0, PAGE).map((item) => (
                <ItemCard
                  key={JSON.stringify([item.namespace, item.key])}
                  item={item}
                  onEdit={readOnly ? undefined : () => setEditing(item)}
                />
              ))}
            </div>
          )}
        </div>
      </div>
      {editing && <ItemDialog client={client} item={editing} onChange={reload} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
