import { decodeBase64 } from "@pawl/base";
import { DOT_PRODUCTS_WASM } from "./dot-products-wasm.ts";

/** The size of a block of rows. A row's length is a multiple of 16. */
export const BLOCK_BYTES: number = 2 ** 16;

/** The longest row. */
export const MAX_WIDTH: number = 2 ** 14;

/** Where the block and the results are in the module's memory. The query is at 0. */
const BLOCK_AT = 2 * MAX_WIDTH;
const SUMS_AT = BLOCK_AT + BLOCK_BYTES;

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
    const { memory, run } = new Instance(new Module(decodeBase64(DOT_PRODUCTS_WASM))).exports;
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
