/**
 * A double click, a double tap or a held Enter is one gesture, aimed at what was there when it began. Once it has acted,
 * or its control has gone, moved or changed its name, the rest of it does nothing. This holds for every control of the
 * page. One whose meaning changes while its name does not needs a React `key` that says what it acts on.
 */

/** Presses that are closer together than this belong to one gesture. */
const GAP_MS = 600;

/** How far apart, in pixels, the presses of one gesture may land. */
const REACH = { touch: 28, other: 10 };

const CONTROLS = "button, a[href], summary, label";

interface Gesture {
  control: Element;
  name: string;
  /** Missing for a gesture of the keyboard. */
  spot?: { x: number; y: number; reach: number };
  /** When it was last released, or Infinity while it is held. */
  released: number;
  spent: boolean;
  /** Whether the previous gesture has already acted. The system may count a slow click as part of that gesture. */
  afterSpent: boolean;
}

let gesture: Gesture | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let changes: MutationObserver | undefined;

/** Only a button's own name says what it does. A row's text changes as its run goes on. */
const nameOf = (control: Element): string =>
  control.matches(".button, .icon-button") ? (control.ariaLabel ?? control.textContent) : "";

function isUnchanged({ control, name, spot }: Gesture): boolean {
  const there = spot ? document.elementFromPoint(spot.x, spot.y)?.closest(CONTROLS) : document.activeElement;
  // A browser takes a tap just beside a small control for a tap on it.
  return (there ?? control) === control && control.isConnected && nameOf(control) === name;
}

/** Covers the spot, so that nothing there looks ready for a click that it would not get. */
function cover(spot: Gesture["spot"]): void {
  const { style, dataset } = document.documentElement;
  if (spot === undefined) {
    delete dataset.gesture;
    return;
  }
  style.setProperty("--gesture-at", `${spot.y - spot.reach}px auto auto ${spot.x - spot.reach}px`);
  style.setProperty("--gesture-size", `${2 * spot.reach}px`);
  dataset.gesture = "spent";
}

/** Says that the gesture under way has done its work. */
export function spendGesture(): void {
  if (gesture === undefined || gesture.spent) return;
  gesture.spent = true;
  changes?.disconnect();
  if (timer !== undefined || gesture.released === Infinity) cover(gesture.spot);
}

function checkGesture(): void {
  if (gesture?.spent === false && !isUnchanged(gesture)) spendGesture();
}

function rest(): void {
  clearTimeout(timer);
  timer = undefined;
  changes?.disconnect();
  cover(undefined);
}

function begin(control?: Element | null, spot?: Gesture["spot"]): void {
  rest();
  const afterSpent = gesture?.spent ?? false;
  gesture = control
    ? { control, name: nameOf(control), spot, released: Infinity, spent: false, afterSpent }
    : undefined;
  if (gesture?.spot === undefined) return;
  changes?.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
}

function hold(held: Gesture): void {
  clearTimeout(timer);
  timer = undefined;
  held.released = Infinity;
  checkGesture();
}

function release({ timeStamp }: Event): void {
  if (gesture?.released !== Infinity) return;
  gesture.released = timeStamp;
  timer = setTimeout(rest, GAP_MS);
}

/** The gesture that an event belongs to. It goes by the events' own times, which a busy page does not stretch. */
function continued(event: MouseEvent | KeyboardEvent): Gesture | undefined {
  if (gesture === undefined || event.timeStamp - gesture.released >= GAP_MS) return undefined;
  const { spot } = gesture;
  if (event instanceof KeyboardEvent || (event.type === "click" && event.detail === 0))
    return spot ? undefined : gesture;
  const near = spot && Math.max(Math.abs(event.clientX - spot.x), Math.abs(event.clientY - spot.y)) <= spot.reach;
  return near ? gesture : undefined;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onPointerDown(event: PointerEvent): void {
  const same = continued(event);
  const reach = event.pointerType === "touch" ? REACH.touch : REACH.other;
  if (same) hold(same);
  else begin((event.target as Element).closest(CONTROLS), { x: event.clientX, y: event.clientY, reach });
}

function onMouse(event: MouseEvent): void {
  const same = continued(event);
  if (same === undefined) return;
  if (event.detail > 1 && same.afterSpent) spendGesture();
  checkGesture();
  if (same.spent) swallow(event);
}

function onKeyDown(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (["Control", "Meta", "Shift", "Alt"].includes(event.key)) return;
  const presses = event.key === "Enter" || (event.key === " " && target.matches(CONTROLS));
  const same = presses ? continued(event) : undefined;
  if (same === undefined) {
    begin(presses ? target : undefined);
    return;
  }
  hold(same);
  if (same.spent) swallow(event);
}

/** Starts guarding the page. */
export function guardGestures(): void {
  changes = new MutationObserver(checkGesture);
  const first = { capture: true };
  addEventListener("pointerdown", onPointerDown, first);
  addEventListener("mousedown", onMouse, first);
  addEventListener("click", onMouse, first);
  addEventListener("keydown", onKeyDown, first);
  addEventListener("keyup", (event) => gesture?.spot === undefined && release(event), first);
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, release, first);
  addEventListener("blur", release);
  // What is typed or pasted is a new decision.
  addEventListener("input", () => begin(), first);
}
