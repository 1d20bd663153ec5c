import type { ReactNode } from "react";

const CIRCLE = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

const PATHS = {
  alert: `${CIRCLE}M12 8v5M12 16.2v.1`,
  attachment: "M19 11.5 12 18.5a4.6 4.6 0 0 1-6.5-6.5L13 4.5a3 3 0 0 1 4.3 4.3L10 16a1.4 1.4 0 0 1-2-2l6.5-6.5",
  branch:
    "M7 8v8M7 3a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM7 16a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM17 5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM17 10c0 4-10 2-10 6",
  braces:
    "M9 4C6 4 7 7 6.5 9.5 6.2 11.3 4 12 4 12s2.2.7 2.5 2.5C7 17 6 20 9 20M15 4c3 0 2 3 2.5 5.5.3 1.8 2.5 2.5 2.5 2.5s-2.2.7-2.5 2.5C17 17 18 20 15 20",
  chat: "M5 5h14a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1H9l-5 4V6a1 1 0 0 1 1-1z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  collapse: "M4 14h6v6M20 10h-6V4M10 14l-6 6M14 10l6-6",
  compare: "M4 5h6.5v14H4zM13.5 5H20v14h-6.5z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "m6 9 6 6 6-6",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  edit: "M4 20l1-4L16.5 4.5a2.1 2.1 0 0 1 3 3L8 19z",
  enter: "M6 4v8a3 3 0 0 0 3 3h10M14 10l5 5-5 5",
  expand: "M14 4h6v6M10 20H4v-6M20 4l-6 6M4 20l6-6",
  filter: "M4 6h16M7 12h10M10 18h4",
  first: "M6 6v12M18 6l-7 6 7 6",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  fold: "m7 4 5 5 5-5M7 20l5-5 5 5",
  graph: "M9 3h6v5H9zM3 16h6v5H3zM15 16h6v5h-6zM12 8v4M6 16v-4h12v4",
  idle: "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10z",
  inbox: "M4 13l2.5-8h11L20 13v6H4zM4 13h5c0 3.5 6 3.5 6 0h5",
  history: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16M12.5 8v4.5l3 2",
  key: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM11.5 12.5 20 4M16 8l3 3",
  keyboard: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
  last: "M18 6v12M6 6l7 6-7 6",
  leave: "M18 20v-8a3 3 0 0 0-3-3H5M10 4 5 9l5 5",
  left: "m15 6-6 6 6 6",
  link: "M10 14a4 4 0 0 0 5.7 0l3.3-3.3A4 4 0 0 0 13.3 5L12 6.3M14 10a4 4 0 0 0-5.7 0L5 13.3A4 4 0 0 0 10.7 19l1.3-1.3",
  minus: "M5 12h14",
  model: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  pause: "M9 6v12M15 6v12",
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  retry: "M4 5v5h5M4.5 10A8 8 0 1 1 5 16",
  right: "m9 6 6 6-6 6",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM16 16l4.5 4.5",
  send: "M12 19V5M6 11l6-6 6 6",
  sidebar: "M4 5h16v14H4zM9.5 5v14",
  signal: "M13 3 5 13.5h6L10 21l9-11h-6.5z",
  spinner: "M12 4a8 8 0 1 1-8 8",
  stop: "M7 7h10v10H7z",
  store: "M5 6c0-4 14-4 14 0S5 10 5 6v12c0 4 14 4 14 0V6M5 12c0 4 14 4 14 0",
  theme: `${CIRCLE}M12 3v18M12 9l5-4M12 14l8-6M12 19l9-7`,
  timeline: "M4 6h9M8 12h12M6 18h8",
  tool: "M14.5 4a5.5 5.5 0 0 0-5 7.5L4 17a2.1 2.1 0 0 0 3 3l5.5-5.5A5.5 5.5 0 0 0 20 9l-3.5 2.5-4-4L15 4z",
  trash: "M4 7h16M10 4h4M6.5 7l1 13h9l1-13",
  wait: `${CIRCLE}M12 7.5V12l3 2`,
  unfold: "m7 9 5-5 5 5M7 15l5 5 5-5",
};

/** The name of an icon. */
export type IconName = keyof typeof PATHS;

/** A decorative line icon in the colour of the text. */
export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** Pawl's mark: the teeth of a ratchet. */
export function Logo(): ReactNode {
  return (
    <span className="logo">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <rect width="24" height="24" rx="6" />
        <path d="M4.5 16 9.5 11v5l5-6.5V16l5-8.5V16z" />
      </svg>
      Pawl
    </span>
  );
}
