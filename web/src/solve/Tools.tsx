// Drawing a goal and cutting holes.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Opened } from "#rust/Opened";
import { Board } from "../board/Board";
import { Editor } from "../board/Editor";
import { useDesk } from "../engine/hooks";
import { desk } from "../engine/remote";
import { Button } from "../shell/controls";
import { choiceOf } from "../shell/link";
import { changeTo } from "./changing";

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
