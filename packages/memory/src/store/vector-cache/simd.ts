/** The size of a block of rows. A row's length is a multiple of 16. */
export const BLOCK_BYTES: number = 2 ** 16;

/** The longest row. */
export const MAX_WIDTH: number = 2 ** 14;

/** Where the block and the results are in the module's memory. The query is at 0. */
const BLOCK_AT = 2 * MAX_WIDTH;
const SUMS_AT = BLOCK_AT + BLOCK_BYTES;

const op = {
  loop: [0x03, 0x40],
  repeatIf: [0x0d, 0],
  end: [0x0b],
  get: (local: number): number[] => [0x20, local],
  set: (local: number): number[] => [0x21, local],
  constant: (small: number): number[] => [0x41, small],
  add: [0x6a],
  isBelow: [0x49],
  load16Bytes: (offset: number): number[] => [0xfd, 0x00, 0, offset],
  load8BytesAsShorts: (offset: number): number[] => [0xfd, 0x01, 0, offset],
  store16Bytes: [0xfd, 0x0b, 0, 0],
  fillLanes: [0xfd, 0x11],
  addLanes: [0xfd, 0xae, 0x01],
  multiplyAndAddPairs: [0xfd, 0xba, 0x01],
};

/** Four parameters, and then two locals. */
const [ROW, ROWS_END, QUERY_END, OUT, QUERY, SUMS] = [0, 1, 2, 3, 4, 5];

/** A module with three pages of `memory` and one function, `run`, which writes four partial sums for each row. */
function assemble(): Uint8Array {
  const advance = (local: number, by: number): number[][] => [op.get(local), op.constant(by), op.add, op.set(local)];
  const whileBelow = (local: number, limit: number, body: number[][]): number[][] => [
    op.loop,
    ...body,
    ...[op.get(local), op.get(limit), op.isBelow, op.repeatIf, op.end],
  ];
  const eightProducts = (from: number): number[][] => [
    ...[op.get(ROW), op.load8BytesAsShorts(from), op.get(QUERY), op.load16Bytes(2 * from)],
    op.multiplyAndAddPairs,
  ];
  const code = whileBelow(ROW, ROWS_END, [
    ...[op.constant(0), op.set(QUERY), op.constant(0), op.fillLanes, op.set(SUMS)],
    ...whileBelow(QUERY, QUERY_END, [
      ...[...eightProducts(0), ...eightProducts(8), op.addLanes, op.get(SUMS), op.addLanes, op.set(SUMS)],
      ...advance(ROW, 16),
      ...advance(QUERY, 32),
    ]),
    ...[op.get(OUT), op.get(SUMS), op.store16Bytes, ...advance(OUT, 16)],
  ]).flat();
  const sized = (bytes: number[]): number[] => [(bytes.length & 0x7f) | 0x80, bytes.length >> 7, ...bytes];
  const name = (text: string): number[] => sized([...new TextEncoder().encode(text)]);
  const [i32, v128] = [0x7f, 0x7b];
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, ...sized([1, 0x60, 4, i32, i32, i32, i32, 0])];
  const functions = [3, ...sized([1, 0])];
  const memories = [5, ...sized([1, 0, 3])];
  const exported = [7, ...sized([2, ...name("memory"), 2, 0, ...name("run"), 0, 0])];
  const bodies = [10, ...sized([1, ...sized([2, 1, i32, 1, v128, ...code, ...op.end])])];
  return Uint8Array.from([header, types, functions, memories, exported, bodies].flat());
}

type Exports = {
  memory: { buffer: ArrayBuffer };
  run(row: number, rowsEnd: number, queryEnd: number, out: number): void;
};
type Host = { Module: new (bytes: Uint8Array) => object; Instance: new (module: object) => { exports: Exports } };

/** The dot product of a query with each row of a block. The next call overwrites the result. */
export type BlockDots = (query: Int16Array, block: Int8Array) => Int32Array;

function load(): BlockDots | null {
  try {
    const { Instance, Module } = Reflect.get(globalThis, "WebAssembly") as unknown as Host;
    const { memory, run } = new Instance(new Module(assemble())).exports;
    const [bytes, shorts] = [new Int8Array(memory.buffer), new Int16Array(memory.buffer)];
    const sums = new Int32Array(memory.buffer, SUMS_AT);
    return (query, block) => {
      shorts.set(query);
      bytes.set(block, BLOCK_AT);
      run(BLOCK_AT, BLOCK_AT + block.length, query.byteLength, SUMS_AT);
      for (let row = 0, at = 0; row < block.length / query.length; row++) {
        sums[row] = (sums[at++] as number) + (sums[at++] as number) + (sums[at++] as number) + (sums[at++] as number);
      }
      return sums;
    };
  } catch {
    return null;
  }
}

let loaded: BlockDots | null | undefined;

/** Dot products by WebAssembly's SIMD instructions, or `null` on a host that compiles none, such as a Worker. */
export function blockDots(): BlockDots | null {
  if (loaded === undefined) loaded = load();
  return loaded;
}
