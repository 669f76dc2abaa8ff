import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Choice } from "#rust/Choice";
import type { Opened } from "#rust/Opened";
import { Board } from "../board/Board";
import { Editor } from "../board/Editor";
import { useDesk } from "../engine/hooks";
import { problemOf } from "../engine/protocol";
import { desk } from "../engine/remote";
import { Button, Select, Stepper } from "../shell/controls";
import { choiceOf, format, go, place } from "../shell/link";
import { notify } from "../shell/notices";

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

/**
 * Goes to a changed puzzle, with the position if that still fits. A change that cannot be made changes nothing.
 * Whatever does not carry over is named, with a way back.
 */
async function changeTo(choice: Choice, position?: string, dropped: string[] = []): Promise<void> {
  const open = (given: string | null): Promise<Opened> =>
    desk.call("open", { choice, position: given, may_resize: false });
  try {
    const opened = await open(position ?? null).catch(() => open(null));
    const { mode, hints } = place.value.link;
    go({ mode, ...opened.choice, position: opened.states ? position : undefined, hints });
    const lost = position && !opened.states ? ["board", ...dropped] : dropped;
    if (lost.length > 0) {
      const list = new Intl.ListFormat("en").format(lost);
      notify(`Your ${list} did not fit that change.`, { label: "Undo", act: () => history.back() });
    }
  } catch (error) {
    notify(`That cannot be changed. ${problemOf(error).message}`);
  }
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

function ToolHeading({
  title,
  help,
  onDone,
  onClose,
}: {
  title: string;
  help: string;
  onDone: () => void;
  onClose: () => void;
}): JSX.Element {
  const heading = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the focus moves when the tool opens and when it closes.
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => void (key === "Escape" && onClose());
    heading.current?.focus({ preventScroll: true });
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onKey);
      document.querySelector<HTMLElement>("h1")?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <div class="headline">
      <div ref={heading} role="status" tabIndex={-1}>
        <strong>{title}</strong>
        <span>{help}</span>
      </div>
      <Button icon="close" look="quiet" label="Cancel" onClick={onClose} />
      <Button look="primary" onClick={onDone}>
        Done
      </Button>
    </div>
  );
}

interface ToolProps {
  opened: Opened;
  position?: string;
  onClose: () => void;
}

export function GoalEditor({ opened, position, onClose }: ToolProps): JSX.Element {
  const [states, setStates] = useState(opened.goal);
  const { choice, board } = opened;
  const finish = async (): Promise<void> => {
    await changeTo({ ...choice, goal: [await desk.call("write", { choice, states })] }, position);
    onClose();
  };
  return (
    <>
      <ToolHeading
        title="Draw the goal"
        help="Tap on to a ? where any state will do."
        onDone={finish}
        onClose={onClose}
      />
      {states.length === board.cells.length && (
        <Editor board={board} label="The goal" states={states} onChange={setStates} allowsAny />
      )}
    </>
  );
}

export function HoleEditor({ opened, position, onClose }: ToolProps): JSX.Element {
  const pattern = choiceOf({ ...opened.settings.as_pattern, goal: [opened.settings.goal ?? "off"] });
  const [holes, setHoles] = useState(pattern.holes?.split(",").map(Number) ?? []);
  const board = useDesk("open", { choice: { rule: "plus", size: pattern.size }, position: null, may_resize: false })
    .value?.board;
  const finish = async (): Promise<void> => {
    const changed = { ...pattern, holes: holes.toSorted((a, b) => a - b).join(",") || undefined };
    if (changed.holes !== pattern.holes) await changeTo(changed, position, opened.settings.goal ? [] : ["goal"]);
    onClose();
  };
  return (
    <>
      <ToolHeading title="Cut holes" help="Tap the squares that yours lacks." onDone={finish} onClose={onClose} />
      {board && (
        <Board
          board={board}
          label="The squares"
          showing={{
            faces: [board.faces[0] ?? [], []],
            cells: board.cells.map((_, cell) => (holes.includes(cell) ? [1, "a hole"] : [0, "a cell"])),
          }}
          outlined={{ cells: holes, meaning: "" }}
          onTap={({ target }) =>
            setHoles(holes.includes(target) ? holes.filter((hole) => hole !== target) : [...holes, target])
          }
        />
      )}
    </>
  );
}
