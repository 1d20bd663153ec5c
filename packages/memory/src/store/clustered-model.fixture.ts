function normalNumbers(seed: number, count: number): Float32Array {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const uniform = (): number => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    return (Math.imul(mixed ^ (mixed >>> 13), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
  const numbers = new Float32Array(count);
  for (let at = 0; at < count; at++) numbers[at] = uniform() + uniform() + uniform() - 1.5;
  return numbers;
}

/** A scripted embedding model for texts that are whole numbers: the centre of cluster `n % clusters`, plus as much noise. */
export const clusteredModel =
  (dims: number, clusters: number) =>
  (texts: string[]): Float32Array[] =>
    texts.map((text) => {
      const centre = normalNumbers(-2 - (Number(text) % clusters), dims);
      return normalNumbers(Number(text), dims).map((noise, at) => noise + (centre[at] as number));
    });
