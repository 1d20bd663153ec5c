import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { statusOf, titleOf } from "../model/steps.ts";
import type { Step } from "../model/thread.ts";
import { IconButton } from "../ui/button.tsx";
import { formatCount } from "../ui/format.ts";
import { StatusIcon } from "../ui/status.tsx";
import { useKeys } from "../ui/use-keys.ts";
import type { Position } from "./position.ts";

const MOST_TICKS = 80;
const MOST_NAMED_TICKS = 14;
const PLAY_MS = 700;

/** One mark for each step, or on a long branch for each stretch of steps, coloured by the last of them. */
function Ticks({ position: { thread, branch, index } }: { position: Position }): ReactNode {
  const count = Math.min(branch.length, MOST_TICKS);
  const edge = (tick: number): number => Math.floor((tick * branch.length) / count);
  const ticks = Array.from({ length: count }, (_, tick) => ({ from: edge(tick), to: edge(tick + 1) - 1 }));
  return ticks.map(({ from, to }) => {
    const step = branch[to] as Step;
    const place = index < from ? "ahead" : index > to ? "behind" : "here";
    return (
      <span
        key={from}
        className="clip"
        data-place={place}
        data-kind={step.kind}
        data-status={statusOf(thread, step)}
        aria-hidden="true"
      >
        {count <= MOST_NAMED_TICKS && titleOf(step)}
      </span>
    );
  });
}

/** Moves every view through the steps of a branch. */
export function Scrubber({ position }: { position: Position }): ReactNode {
  const { branch, index, step, status, seek } = position;
  const last = branch.length - 1;
  const [playing, setPlaying] = useState(false);
  const advance = useEffectEvent(() => {
    seek(index + 1);
    if (index + 1 >= last) setPlaying(false);
  });
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(advance, PLAY_MS);
    return () => clearInterval(timer);
  }, [playing]);

  function play(): void {
    if (!playing && index === last) seek(0);
    setPlaying(!playing);
  }
  const keys = {
    Home: () => seek(0),
    ArrowLeft: () => seek(index - 1),
    ArrowRight: () => seek(index + 1),
    End: () => seek(last),
  };
  useKeys({ ...keys, p: play });

  const count = `Step ${formatCount(index)} of ${formatCount(last)}`;
  return (
    <footer className="scrubber">
      <span className="scrubber-buttons">
        <IconButton icon="first" label="First step" disabled={index === 0} onClick={keys.Home} />
        <IconButton icon="left" label="Previous step" disabled={index === 0} onClick={keys.ArrowLeft} />
        <IconButton icon={playing ? "pause" : "play"} label={playing ? "Pause" : "Play"} onClick={play} />
        <IconButton icon="right" label="Next step" disabled={index === last} onClick={keys.ArrowRight} />
        <IconButton icon="last" label="Latest step" disabled={index === last} onClick={keys.End} />
      </span>
      <span className="track">
        <Ticks position={position} />
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`${count}: ${titleOf(step)}`}
          max={branch.length}
          step="any"
          value={index + 0.5}
          onChange={(event) => seek(Math.floor(event.target.valueAsNumber))}
        />
      </span>
      <span className="scrubber-label">
        <StatusIcon status={status} />
        <strong className="clip">{titleOf(step)}</strong>
        <small>{count}</small>
      </span>
    </footer>
  );
}
