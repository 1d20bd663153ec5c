const counts = new Intl.NumberFormat("en");

/** A whole number with its thousands marked. */
export const formatCount = (count: number): string => counts.format(count);

/** A count with its noun, such as "1 step" or "2 steps". */
export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Milliseconds in the unit that reads best. */
export function formatDuration(ms: number): string {
  if (ms < 1) return "<1 ms";
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(ms < 9995 ? 2 : 1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** How long ago an ISO time was. */
export function formatAge(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)} h ago` : new Date(time).toLocaleDateString();
}

/** The end of a long id, which is where time-ordered ids differ. */
export const shortId = (id: string): string => (id.length > 20 ? id.slice(-8) : id);
