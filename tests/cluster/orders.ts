/** A run of the chaos agent pays this many invoices of one order. */
export const INVOICES = 4;
export const AT_ONCE = 2;

export const invoiceOf = (order: string, nth: number): string => `${order}.${nth}`;

export const invoicesOf = (order: string): string[] =>
  Array.from({ length: INVOICES }, (_, nth) => invoiceOf(order, nth));

/** The last call of an order named "held-…" waits to be released, so that a fault is certain to find it in flight. */
export const isHeld = (invoice: string): boolean => invoice.startsWith("held-") && invoice.endsWith(`.${INVOICES - 1}`);

/** The agent's last words show how much of its thread it saw. */
export const answerTo = (order: string, earlierMessages: number): string =>
  `Paid ${order} after ${earlierMessages} earlier messages.`;
