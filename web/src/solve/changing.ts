import type { Choice } from "#rust/Choice";
import type { Opened } from "#rust/Opened";
import { problemOf } from "../engine/protocol";
import { desk } from "../engine/remote";
import { choiceOf, go, place } from "../shell/link";
import { notify } from "../shell/notices";

export interface Change {
  choice: Choice;
  /** What the user had drawn, that the changed puzzle cannot keep. */
  dropped?: string[];
}

/** Changes can come faster than the screen follows, so they take turns, and each builds on the last. */
let turns: Promise<void> = Promise.resolve();

function open(choice: Choice, position?: string): Promise<Opened> {
  return desk.call("open", { choice, position: position ?? null, may_resize: false });
}

/** Opens a puzzle with the position, if that fits it. */
function openFitting(choice: Choice, position?: string): Promise<Opened> {
  return open(choice, position).catch(() => open(choice));
}

async function make(change: (present: Opened) => Change): Promise<void> {
  const { link } = place.value;
  const present = await openFitting(choiceOf(link), link.position);
  const { choice, dropped = [] } = change(present);
  const opened = await openFitting(choice, link.position);
  const position = opened.states ? link.position : undefined;
  // Back skips the tool that made the change, and so undoes it.
  go({ mode: link.mode, ...opened.choice, position, hints: link.hints }, link.tool ? "instead" : undefined);
  const lost = link.position && present.states && !position ? ["board", ...dropped] : dropped;
  if (lost.length > 0) {
    const list = new Intl.ListFormat("en").format(lost);
    notify(`Your ${list} did not fit that change.`, { label: "Undo", act: () => history.back() });
  }
}

/**
 * Goes to a changed puzzle, with the position if that still fits. A change that cannot be made changes nothing.
 * Whatever does not carry over is named, with a way back.
 */
export function changePuzzle(change: (present: Opened) => Change): void {
  turns = turns
    .then(() => make(change))
    .catch((error) => notify(`That cannot be changed. ${problemOf(error).message}`));
}
