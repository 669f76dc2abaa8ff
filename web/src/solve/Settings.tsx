import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Choice } from "#rust/Choice";
import type { Opened } from "#rust/Opened";
import { Button, Select, Stepper } from "../shell/controls";
import { format } from "../shell/link";
import { changeTo } from "./changing";

export type Tool = "board" | "goal" | "holes";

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

interface SettingsProps {
  opened: Opened;
  position?: string;
  /** Where goals and holes can be drawn. */
  onTool?: (tool: Tool) => void;
}

export function Settings({ opened: { choice, settings, board }, position, onTool }: SettingsProps): JSX.Element {
  const [isOpen, setIsOpen] = useState(choice.rule === settings.as_pattern?.rule && Boolean(choice.rule));
  const { size, states, wrap, goal, as_pattern: pattern } = settings;
  const box = useRef<HTMLDetailsElement>(null);
  const change = (changes: Choice, dropped?: string[]): Promise<void> => {
    if (box.current) holdInPlace(box.current);
    return changeTo({ ...choice, ...changes }, position, dropped);
  };
  // A drawn goal and holes belong to one size of board.
  const drawn = [...(!goal && choice.goal ? ["goal"] : []), ...(choice.holes ? ["holes"] : [])];
  const resize = (rows: number, columns: number): Promise<void> =>
    change({ size: `${rows}x${columns}`, holes: undefined, goal: goal ? choice.goal : undefined }, drawn);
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
            onChange={(rows) => resize(rows, size[1])}
          />
        )}
        {size && (
          <Stepper
            label="Columns"
            value={size[1]}
            least={1}
            most={LONGEST_SIDE}
            onChange={(columns) => resize(size[0], columns)}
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
          onChange={(rule) => changeTo({ ...pattern, rule }, position)}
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
