import { type ReactNode, useState } from "react";
import { IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useKeys } from "../ui/use-keys.ts";

const THEME_KEY = "pawl.theme";

const SHORTCUTS: [string[], string][] = [
  [["←", "→"], "Previous and next step"],
  [["Home", "End"], "First and latest step"],
  [["P"], "Play or pause"],
  [["1", "2", "3", "4"], "Conversation, timeline, state, forks"],
  [["J", "K"], "Next and previous row of the timeline"],
  [["C"], "Collapse or expand the row; with Shift, all rows"],
  [["S"], "Search this run"],
  [["F"], "Fit the graph"],
  [["/"], "Go to the input"],
  [["Esc"], "Leave a field or a dialog"],
  [["U"], "Step out of an inner graph"],
  [["E"], "Edit the state and fork"],
  [["N"], "New thread"],
  [["T"], "Light or dark"],
];

/** A browser that blocks site data throws on any use of storage. The choice then lasts as long as the page. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

/** Applies the theme that the reader last chose, if any. */
export function restoreTheme(): void {
  withStorage((storage) => {
    document.documentElement.dataset.theme = storage.getItem(THEME_KEY) ?? "";
  });
}

function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = dark ? "light" : "dark";
  dataset.theme = theme;
  withStorage((storage) => storage.setItem(THEME_KEY, theme));
}

/** The buttons for the theme and the list of keys. */
export function PageTools(): ReactNode {
  const [help, setHelp] = useState(false);
  useKeys({ t: toggleTheme, "?": () => setHelp(true) });
  return (
    <>
      <IconButton icon="keyboard" label="Keyboard shortcuts" onClick={() => setHelp(true)} />
      <IconButton icon="theme" label="Light or dark" onClick={toggleTheme} />
      {help && (
        <Dialog title="Keyboard shortcuts" onClose={() => setHelp(false)}>
          <dl className="shortcuts">
            {SHORTCUTS.map(([keys, meaning]) => (
              <div key={meaning}>
                <dt>{meaning}</dt>
                <dd>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
