import type { Page } from "playwright-core";

/** Runs in the page, so it can use nothing from outside itself. */
function findFaults(): string[] {
  const root =
    document.querySelector("dialog[open]") ?? document.querySelector(".backdrop ~ .sidebar") ?? document.body;
  const faults: string[] = [];
  const nameOf = (element: Element): string =>
    `"${element.getAttribute("aria-label") ?? element.textContent?.slice(0, 30)}" (${element.className || element.tagName})`;

  /** The part of a box that its element and those around it let be seen. */
  function seen(box: DOMRect, within: Element | null): DOMRect {
    let { left, top, right, bottom } = box;
    for (let at = within; at !== null; at = at === root ? null : at.parentElement) {
      if (getComputedStyle(at).overflow === "visible") continue;
      const edge = at.getBoundingClientRect();
      [left, top] = [Math.max(left, edge.left), Math.max(top, edge.top)];
      [right, bottom] = [Math.min(right, edge.right), Math.min(bottom, edge.bottom)];
    }
    return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
  }

  const parts: { element: Element; box: DOMRect }[] = [];
  // The drawing is moved by hand, and the buttons of a row lie on it by design.
  for (const element of root.querySelectorAll(":not(.react-flow__viewport *, .span-row ~ button, option)")) {
    if (!element.checkVisibility()) continue;
    const scrolls = /auto|scroll/.test(getComputedStyle(element).overflowX);
    const mayScroll = element.matches("pre, table, :has(> table)");
    if (scrolls && !mayScroll && element.scrollWidth > element.clientWidth + 1) {
      faults.push(`${nameOf(element)} scrolls sideways`);
    }
    if (element.matches("button, a:not(p a), input, select, textarea")) {
      const whole = element.getBoundingClientRect();
      const box = seen(whole, element.parentElement);
      if (box.height > 0 && box.width < whole.width - 1 && !element.closest(".clip")) {
        faults.push(`${nameOf(element)} is cut off`);
      }
      parts.push({ element, box });
      continue;
    }
    for (const text of element.childNodes) {
      if (text.nodeType !== Node.TEXT_NODE) continue;
      const range = new Range();
      range.selectNode(text);
      for (const line of range.getClientRects()) parts.push({ element, box: seen(line, element) });
    }
  }

  const shown = parts.filter(({ box }) => box.width > 0 && box.height > 0);
  for (const [index, { element, box }] of shown.entries()) {
    if (box.left < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1) {
      faults.push(`${nameOf(element)} is off the screen`);
    }
    for (const { element: other, box: its } of shown.slice(index + 1)) {
      const across = Math.min(box.right, its.right) - Math.max(box.left, its.left);
      const down = Math.min(box.bottom, its.bottom) - Math.max(box.top, its.top);
      if (across > 2 && down > 2 && !element.contains(other))
        faults.push(`${nameOf(element)} overlaps ${nameOf(other)}`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("The page scrolls sideways");
  return faults;
}

/** The controls and texts that overlap, are cut off or lie off the screen, and the panes that scroll sideways. */
export const layoutFaults = (page: Page): Promise<string[]> => page.evaluate(findFaults);
