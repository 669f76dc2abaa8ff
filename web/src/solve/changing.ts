import type { Choice } from "#rust/Choice";
import type { Opened } from "#rust/Opened";
import { problemOf } from "../engine/protocol";
import { desk } from "../engine/remote";
import { go, place } from "../shell/link";
import { notify } from "../shell/notices";

/**
 * Goes to a changed puzzle, with the position if that still fits. A change that cannot be made changes nothing.
 * Whatever does not carry over is named, with a way back.
 */
export async function changeTo(choice: Choice, position?: string, dropped: string[] = []): Promise<void> {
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
