// Drawing a goal and cutting holes. The link holds the tool and what is drawn so far, so a reload loses neither.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Opened } from "#rust/Opened";
import { Board } from "../board/Board";
import { Editor } from "../board/Editor";
import { useDesk } from "../engine/hooks";
import { desk } from "../engine/remote";
import { Button, ProblemNote } from "../shell/controls";
import { amend, choiceOf, go, type Place, place } from "../shell/link";
import { changePuzzle } from "./changing";
import type { Tool } from "./Settings";

/** A link cannot tell an empty list from none, so a board without holes has a word. */
const NO_HOLES = "none";

/** The link's tool, if it is of any use for this puzzle. */
export function toolOf({ link: { tool } }: Place, opened: Opened): Tool | undefined {
  return tool === "goal" || (tool === "holes" && opened.settings.as_pattern) ? tool : undefined;
}

export function takeUp(tool: Tool): void {
  go({ ...place.value.link, tool });
}

function putDown(): void {
  go({ ...place.value.link, tool: undefined, drawn: undefined }, "instead");
}

function ToolHeading({ title, help, onDone }: { title: string; help: string; onDone: () => void }): JSX.Element {
  const heading = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => void (key === "Escape" && putDown());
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
      <Button icon="close" look="quiet" label="Cancel" onClick={putDown} />
      <Button look="primary" onClick={onDone}>
        Done
      </Button>
    </div>
  );
}

interface ToolProps {
  here: Place;
  opened: Opened;
}

export function GoalEditor({ here, opened }: ToolProps): JSX.Element {
  const { choice, board } = opened;
  const [begun] = useState(here.link.drawn);
  const resumed = useDesk(
    "open",
    begun ? { choice: { ...choice, goal: [begun] }, position: null, may_resize: false } : null,
  );
  const [changed, setChanged] = useState<Opened["goal"]>();
  const states = changed ?? resumed.value?.goal ?? opened.goal;
  const draw = async (drawn: Opened["goal"]): Promise<void> => {
    setChanged(drawn);
    amend(here.arrival, { drawn: await desk.call("write", { choice, states: drawn }) });
  };
  const finish = async (): Promise<void> => {
    const goal = [await desk.call("write", { choice, states })];
    changePuzzle(() => ({ choice: { ...choice, goal } }));
  };
  return (
    <>
      <ToolHeading title="Draw the goal" help="If a piece may be any way, tap it until it shows “?”." onDone={finish} />
      {resumed.problem && <ProblemNote problem={resumed.problem} />}
      {(!begun || resumed.isFresh) && states.length === board.cells.length && (
        <Editor board={board} label="The goal" states={states} onChange={draw} allowsAny />
      )}
    </>
  );
}

export function HoleEditor({ here, opened }: ToolProps): JSX.Element {
  const pattern = choiceOf({ ...opened.settings.as_pattern, goal: [opened.settings.goal ?? "off"] });
  const list = here.link.drawn ?? pattern.holes ?? NO_HOLES;
  const holes = list === NO_HOLES ? [] : list.split(",").map(Number);
  const board = useDesk("open", { choice: { rule: "plus", size: pattern.size }, position: null, may_resize: false })
    .value?.board;
  const cut = (square: number): void => {
    const changed = holes.includes(square) ? holes.filter((hole) => hole !== square) : [...holes, square];
    amend(here.arrival, { drawn: changed.toSorted((a, b) => a - b).join(",") || NO_HOLES });
  };
  const finish = (): void => {
    const changed = { ...pattern, holes: list === NO_HOLES ? undefined : list };
    if (changed.holes === pattern.holes) putDown();
    else changePuzzle(() => ({ choice: changed, dropped: opened.settings.goal ? [] : ["goal"] }));
  };
  return (
    <>
      <ToolHeading title="Cut holes" help="Tap the squares that yours lacks." onDone={finish} />
      {board && (
        <Board
          board={board}
          label="The squares"
          showing={{
            faces: [board.faces[0] ?? [], []],
            cells: board.cells.map((_, cell) => (holes.includes(cell) ? [1, "a hole"] : [0, "a cell"])),
          }}
          outlined={{ cells: holes, meaning: "" }}
          onTap={({ target }) => cut(target)}
        />
      )}
    </>
  );
}
