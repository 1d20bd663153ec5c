/**
 * A unit's id is its path from the task's own code, whose id is "". Each part is a digest of the unit's identity, and
 * its index among identical calls in the parent unit.
 */
export const unitIdOf = (parent: string, digest: string, nth: number): string => `${parent}/${digest}#${nth}`;

/** The id of the unit within which a unit was called. */
export const parentUnit = (id: string): string => id.slice(0, id.lastIndexOf("/"));

/** A unit and those above it, innermost first, without the task's own code. */
export function unitPath(id: string): string[] {
  const path: string[] = [];
  for (let unit = id; unit !== ""; unit = parentUnit(unit)) path.push(unit);
  return path;
}

/**
 * The key under which an answer is saved: the unit that asked, a digest of the key or value, and the index among
 * identical ones.
 */
export const interruptSlot = (unit: string, digest: string, nth: number): string => `${unit}?${digest}#${nth}`;

/** The unit that raised an interrupt. */
export const unitOfSlot = (slot: string): string => slot.slice(0, slot.indexOf("?"));
