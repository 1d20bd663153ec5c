import { createContext, type ReactNode, use, useState } from "react";
import { Dialog } from "../ui/dialog.tsx";
import { Icon } from "../ui/icon.tsx";
import { isImageData, isSafeLink } from "./markdown-tree.ts";
import type { ImageSource } from "./parts.ts";

/** The data URLs of the images that the trace in view holds, by id. */
export const HeldImages = createContext<Pick<ReadonlyMap<string, string>, "get"> | undefined>(undefined);

/** A link that opens in a new tab, and tells the other site nothing of this page. */
export function OutsideLink({ url, children }: { url: string; children: ReactNode }): ReactNode {
  return (
    <a href={url} title={url} target="_blank" rel="noreferrer noopener">
      {children}
    </a>
  );
}

/** Stands for content that the page does not show. */
export function Attachment({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="attachment">
      <Icon name="attachment" />
      <span>{children}</span>
    </span>
  );
}

function Thumbnail({ url, label }: { url: string; label: string }): ReactNode {
  const [enlarged, setEnlarged] = useState(false);
  const [broken, setBroken] = useState<string>();
  if (broken === url) return <Attachment>{label} (cannot be read)</Attachment>;
  return (
    <>
      <button type="button" className="picture" title="Enlarge" onClick={() => setEnlarged(true)}>
        <img src={url} alt={label} decoding="async" onError={() => setBroken(url)} />
      </button>
      {enlarged && (
        <Dialog title={label} onClose={() => setEnlarged(false)}>
          <img className="enlarged" src={url} alt={label} />
        </Dialog>
      )}
    </>
  );
}

/** An image that the run holds. One that is elsewhere is never fetched, and shows as its address. */
export function Picture({ source, label }: { source: ImageSource; label: string }): ReactNode {
  const images = use(HeldImages);
  if ("held" in source) {
    const { id = "", text } = source.held;
    const url = images?.get(id);
    if (url !== undefined) return <Thumbnail url={url} label={label || text} />;
    return <Attachment>{text} (past the limit, so not kept)</Attachment>;
  }
  const { url } = source;
  if (isImageData(url)) return <Thumbnail url={url} label={label || "Image"} />;
  const address = url.length > 80 ? `${url.slice(0, 80)}…` : url;
  return (
    <Attachment>
      {label || "Image"} (not loaded): {isSafeLink(url) ? <OutsideLink url={url}>{address}</OutsideLink> : address}
    </Attachment>
  );
}
