/** A piece of a response is sent once it has this many characters. */
const PIECE_CHARACTERS = 2 ** 16;

/** One server-sent event. A node's name, which may be part of `name`, must not end the line. */
export const frame = (name: string, data: string, id?: number | string): string =>
  `event: ${name.replace(/[\0\r\n]/g, encodeURIComponent)}\ndata: ${data}\n${id === undefined ? "" : `id: ${id}\n`}\n`;

/** Renders items only as fast as their text is taken, since a small entry of the log may stand for a large state. */
export function* inPieces<Item>(items: readonly Item[], render: (item: Item) => string): Generator<string> {
  let piece = "";
  for (const item of items) {
    piece += render(item);
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = "";
  }
  if (piece !== "") yield piece;
}
