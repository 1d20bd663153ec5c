import { useCallback, useEffect, useState } from "react";

/** Where the reader is. It lives in the address's fragment, so a link works wherever the page is served or saved. */
export interface Route {
  page?: string;
  graph?: string;
  thread?: string;
  /** The inner graph that the reader has stepped into, whose steps the other fields then name. */
  inside?: string;
  /** Without one, the view follows the end of the branch. */
  step?: string;
  /** A step on the branch that is shown. */
  fork?: string;
  view?: string;
  /** Shows a comparison in place of the thread: of its "forks", of two "threads", or with its "replay". */
  compare?: string;
  /** The other thread, and a step on the branch of each side. */
  other?: string;
  left?: string;
  right?: string;
  /** A task or call, by its id or `linkOf`. `adjust({ span })` opens the timeline on its row, at its step. */
  span?: string;
}

/** The route, with ways to change it. */
export interface Navigation {
  route: Route;
  /** Goes somewhere else, which the Back button undoes. */
  go: (route: Route) => void;
  /** Changes part of the route without adding to the history. */
  adjust: (changes: Route) => void;
}

/** The fragment that links to a route. */
export const hashOf = (route: Route): string =>
  `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value !== undefined))}`;

const currentRoute = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A link to a span replaces the step and the view, and a move to another step lets go of the span. */
function adjusted(route: Route, changes: Route): Route {
  if (changes.span !== undefined) return { ...route, step: undefined, view: "timeline", ...changes };
  return { ...route, ...("step" in changes && { span: undefined }), ...changes };
}

/** Keeps a route and the address in step. */
export function useNavigation(): Navigation {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const read = (): void => setRoute(currentRoute());
    addEventListener("popstate", read);
    return () => removeEventListener("popstate", read);
  }, []);
  useEffect(() => {
    // Browsers limit how often the address may change, and scrubbing is faster.
    const timer = setTimeout(() => history.replaceState(null, "", hashOf(route)), 150);
    return () => clearTimeout(timer);
  }, [route]);
  const go = useCallback((next: Route) => {
    history.pushState(null, "", hashOf(next));
    setRoute(next);
  }, []);
  const adjust = useCallback((changes: Route) => setRoute((now) => adjusted(now, changes)), []);
  return { route, go, adjust };
}
