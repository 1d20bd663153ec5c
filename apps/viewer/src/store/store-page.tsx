import { type ReactNode, useCallback, useState } from "react";
import type { Client } from "../server/client.ts";
import type { ServerInfo, StoreItem } from "../server/resources.ts";
import { Page } from "../shell/page.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { formatAge } from "../ui/format.ts";
import { Empty, Failure } from "../ui/notice.tsx";
import { useLoaded } from "../ui/use-async.ts";
import { JsonTree } from "../values/json-tree.tsx";
import { ItemDialog } from "./item-dialog.tsx";
import { Items } from "./items.ts";
import { NamespaceTree } from "./namespace-tree.tsx";

const PAGE = 25;

interface Place {
  prefix: string[];
  words: string;
  page: number;
}

/** A page of items, and one more if another page follows. If that page has emptied, the last one that has not. */
async function loadPage(client: Client, place: Place): Promise<{ page: number; found: StoreItem[] }> {
  const { prefix, words, page } = place;
  const { items } = await client.send<{ items: StoreItem[] }>("POST", "store/items/search", {
    namespace_prefix: prefix,
    query: words || undefined,
    match_names: true,
    typed_copies: true,
    relative: true,
    limit: PAGE + 1,
    offset: page * PAGE,
    refresh_ttl: false,
  });
  return items.length === 0 && page > 0 ? loadPage(client, { ...place, page: page - 1 }) : { page, found: items };
}

function ItemCard(props: { item: StoreItem; onOpen: () => void; onEdit: (() => void) | undefined }): ReactNode {
  const { item, onEdit } = props;
  return (
    <article className="state-key" aria-label={item.key}>
      <header>
        <code className="clip">{item.key}</code>
        <button type="button" className="tag clip" title="Show this namespace" onClick={props.onOpen}>
          {item.namespace.join(" / ")}
        </button>
        <span className="spacer" />
        <small>{formatAge(item.updated_at)}</small>
        {onEdit && <IconButton icon="edit" label={`Edit ${item.key}`} onClick={onEdit} />}
      </header>
      <JsonTree value={item.value} />
    </article>
  );
}

/** Long-term memory: browse by namespace, search, and change items. */
export function StorePage({ client, lead, info }: { client: Client; lead: ReactNode; info: ServerInfo }): ReactNode {
  const [place, setPlace] = useState<Place>({ prefix: [], words: "", page: 0 });
  const [revision, setRevision] = useState(0);
  const [editing, setEditing] = useState<{ item?: StoreItem }>();
  const { value, error, reload } = useLoaded(useCallback(() => loadPage(client, place), [client, place]));
  const { prefix, words } = place;
  const { page = 0, found } = value ?? {};
  const hasNext = (found?.length ?? 0) > PAGE;
  const turn = (pages: number) => () => setPlace({ ...place, page: page + pages });
  function refresh(): void {
    setPlace({ ...place, page });
    setRevision(revision + 1);
  }

  const add = !info.read_only && (
    <Button icon="plus" onClick={() => setEditing({})}>
      Add item
    </Button>
  );
  return (
    <Page lead={lead} title="Store" subtitle="Memory that threads share" actions={add}>
      <div className="store">
        <NamespaceTree
          client={client}
          selected={prefix}
          revision={revision}
          onSelect={(prefix) => setPlace({ prefix, words, page: 0 })}
        />
        <div className="view">
          <form className="toolbar" action={(data) => setPlace({ prefix, page: 0, words: String(data.get("words")) })}>
            <input
              key={prefix.join()}
              type="search"
              name="words"
              aria-label="Search the store"
              placeholder={prefix.length > 0 ? `Search in ${prefix.join(" / ")}` : "Search the store"}
              defaultValue={words}
            />
            <IconButton icon="retry" label="Refresh" onClick={refresh} />
            <IconButton icon="left" label="Previous page" disabled={page === 0} onClick={turn(-1)} />
            {(page > 0 || hasNext) && <small className="store-page">Page {page + 1}</small>}
            <IconButton icon="right" label="Next page" disabled={!hasNext} onClick={turn(1)} />
          </form>
          {error !== undefined ? (
            <Failure title="The store could not be read" error={error} onRetry={reload} />
          ) : found?.length === 0 ? (
            <Empty icon="store" title={words ? "Nothing matches" : "Nothing is stored here"}>
              {words ? "Try other words, or another namespace." : "What nodes and tools put in the store shows here."}
            </Empty>
          ) : (
            <div key={page} className="scroll stack">
              {found?.slice(0, PAGE).map((item) => (
                <ItemCard
                  key={JSON.stringify([item.namespace, item.key])}
                  item={item}
                  onOpen={() => setPlace({ prefix: item.namespace, words: "", page: 0 })}
                  onEdit={info.read_only ? undefined : () => setEditing({ item })}
                />
              ))}
            </div>
          )}
        </div>
      </div>
      {editing && (
        <ItemDialog
          items={new Items(client, info.store_versions)}
          item={editing.item}
          namespace={prefix}
          onChange={refresh}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}
