import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Choice } from "#rust/Choice";
import type { Opened } from "#rust/Opened";
import { Button, Select, Stepper } from "../shell/controls";
import { format } from "../shell/link";
import { type Change, changePuzzle } from "./changing";

export type Tool = "goal" | "holes";

const LONGEST_SIDE = 100;
const MOST_STATES = 256;
const SETTLING_MS = 400;

const PATTERNS = [
  ["plus", "It and its 4 neighbours"],
  ["diagonal", "It and its 4 diagonals"],
  ["king", "It and all 8 around it"],
  ["knight", "It and a knight's moves"],
  ["row-and-column", "Its row and its column"],
  ["bishop", "Its whole diagonals"],
  ["queen", "Row, column and diagonals"],
] as const;

const WRAPS = [
  ["none", "No"],
  ["horizontal", "Left to right"],
  ["vertical", "Top to bottom"],
  ["torus", "Both ways"],
] as const;

/** Keeps an element where it is on the screen for a moment, while the board above it changes size. */
function holdInPlace(element: Element): void {
  const [top, until] = [element.getBoundingClientRect().top, performance.now() + SETTLING_MS];
  const hold = (now: number): void => {
    if (!element.isConnected) return;
    scrollBy(0, element.getBoundingClientRect().top - top);
    if (now < until) requestAnimationFrame(hold);
  };
  requestAnimationFrame(hold);
}

/** A drawn goal and holes belong to one size of board. */
function resized({ choice, settings }: Opened, sides: { rows?: number; columns?: number }): Change {
  const size = `${sides.rows ?? settings.size?.[0]}x${sides.columns ?? settings.size?.[1]}`;
  const isGoalDrawn = !settings.goal && Boolean(choice.goal);
  return {
    choice: { ...choice, size, holes: undefined, goal: isGoalDrawn ? undefined : choice.goal },
    dropped: [...(isGoalDrawn ? ["goal"] : []), ...(choice.holes ? ["holes"] : [])],
  };
}

interface SettingsProps {
  opened: Opened;
  /** Where goals and holes can be drawn. */
  onTool?: (tool: Tool) => void;
}

export function Settings({ opened: { choice, settings, board }, onTool }: SettingsProps): JSX.Element {
  const [isOpen, setIsOpen] = useState(choice.rule === settings.as_pattern?.rule && Boolean(choice.rule));
  const { size, states, wrap, goal, as_pattern: pattern } = settings;
  const box = useRef<HTMLDetailsElement>(null);
  const make = (change: (present: Opened) => Change): void => {
    if (box.current) holdInPlace(box.current);
    changePuzzle(change);
  };
  const change = (changes: Choice): void => make((present) => ({ choice: { ...present.choice, ...changes } }));
  const draw = (tool: Tool): void => {
    onTool?.(tool);
    scrollTo(0, 0);
  };
  const goals: [string, string][] = [
    ["off", `All ${board.state_names[0]}`],
    ["on", `All ${board.state_names.at(-1)}`],
    ["uniform", "All the same"],
  ];

  return (
    <details ref={box} class="box" open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{size ? "Size, goal and rule" : "Goal and rule"}</summary>
      <div class="fields">
        {size && (
          <Stepper
            label="Rows"
            value={size[0]}
            least={1}
            most={LONGEST_SIDE}
            onChange={(rows) => make((present) => resized(present, { rows }))}
          />
        )}
        {size && (
          <Stepper
            label="Columns"
            value={size[1]}
            least={1}
            most={LONGEST_SIDE}
            onChange={(columns) => make((present) => resized(present, { columns }))}
          />
        )}
        <Stepper
          label="States"
          value={states}
          least={2}
          most={MOST_STATES}
          onChange={(count) => change({ states: String(count), symbols: undefined })}
        />
        <Select
          label="Goal"
          options={goal ? goals : [...goals, ["", "A set picture"]]}
          value={goal ?? ""}
          onChange={(word) => change({ goal: [word] })}
        />
        {wrap && (
          <Select label="Edges meet" options={WRAPS} value={wrap} onChange={(edges) => change({ wrap: edges })} />
        )}
      </div>
      {pattern && (
        <Select
          label="A press changes"
          options={PATTERNS}
          value={pattern.rule}
          onChange={(rule) => make((present) => ({ choice: { ...present.settings.as_pattern, rule } }))}
        />
      )}
      <div class="row">
        {onTool && <Button onClick={() => draw("goal")}>Draw the goal</Button>}
        {onTool && pattern && <Button onClick={() => draw("holes")}>Cut holes</Button>}
        <a class="button" href={format({ mode: "teach", toml: choice.toml, step: choice.toml && "buttons" })}>
          {choice.toml ? "Correct the rule" : "Mine moves differently"}
        </a>
      </div>
    </details>
  );
}
