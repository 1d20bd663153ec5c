import { JSDOM } from "jsdom";
import { afterEach } from "vitest";

// React gets a page, and the server in this process keeps Node's own globals.
const { window } = new JSDOM("", { url: "http://localhost", pretendToBeVisual: true });
const { document, requestAnimationFrame, cancelAnimationFrame } = window;
Object.assign(globalThis, { window, document, requestAnimationFrame, cancelAnimationFrame });
globalThis.navigator ??= window.navigator;

export const { cleanup, render, renderHook } = await import("@testing-library/react");

afterEach(cleanup);
