// Runs in the measured page, before the page's own script.

let changed = false;
new MutationObserver(() => {
  changed = true;
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });

/** The end of the last frame that drew a change, once `ready` holds and two frames have had none. */
async function drawn(ready) {
  let end = 0;
  for (let still = 0; still < 2 || !ready(); ) {
    await new Promise(requestAnimationFrame);
    const drew = changed;
    changed = false;
    still = drew ? 0 : still + 1;
    // A timer that is set in a frame runs after its style, layout and paint.
    if (drew) end = await new Promise((done) => setTimeout(() => done(performance.now())));
  }
  return end;
}

const slider = () => document.querySelector(".scrubber [type=range]");

function enter(input, value) {
  // React ignores a value that is set through the element's own property.
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(input, value);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

async function timed(act, ready) {
  const start = performance.now();
  act();
  return (await drawn(ready)) - start;
}

const atStep = (step) => slider()?.ariaValueText.startsWith(`Step ${step.toLocaleString("en")} of`);

globalThis.probe = {
  opened: drawn(() => slider() && document.querySelector(".node") && document.querySelector(".view :is(li, section)")),
  rest: () => drawn(() => true),
  scrub: (step) =>
    timed(
      () => enter(slider(), step + 0.5),
      () => atStep(step),
    ),
  search: (text) =>
    timed(
      () => enter(document.querySelector(".finder input"), text),
      () => document.querySelector(".hit"),
    ),
};
