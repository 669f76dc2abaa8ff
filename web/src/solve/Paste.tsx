import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Choice } from "#rust/Choice";
import type { Problem } from "#rust/Problem";
import { problemOf } from "../engine/protocol";
import { desk } from "../engine/remote";
import { Button, ProblemNote } from "../shell/controls";
import { go, type Place } from "../shell/link";
import { notify } from "../shell/notices";

/** Takes a board as text, from a box or from a paste anywhere on the page. It may be of another size. */
export function Paste({ here, choice, position }: { here: Place; choice: Choice; position?: string }): JSX.Element {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<Problem>();
  const load = async (typed: string): Promise<void> => {
    const opened = await desk.call("open", { choice, position: typed, may_resize: true });
    const written = await desk.call("write", { choice: opened.choice, states: opened.states ?? [] });
    setProblem(undefined);
    go({ mode: "solve", ...opened.choice, position: written, hints: here.link.hints });
    scrollTo(0, 0);
  };

  useEffect(() => {
    const onPaste = (event: ClipboardEvent): void => {
      const pasted = event.clipboardData?.getData("text");
      if (
        !pasted ||
        (event.target instanceof Element && event.target.matches("textarea, input:not([type=radio], [type=checkbox])"))
      )
        return;
      load(pasted).catch((error) => notify(`That paste is not a board. ${problemOf(error).message}`));
    };
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  });

  return (
    <details class="box">
      <summary>Type or paste a board</summary>
      <label class="field">
        One row on each line, or with / between; or a game ID of Flip
        <textarea
          rows={4}
          spellcheck={false}
          autocapitalize="off"
          placeholder={position?.slice(0, 200)}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      {problem && <ProblemNote problem={problem} />}
      <Button look="primary" onClick={() => load(text).catch((error) => setProblem(problemOf(error)))}>
        Use this board
      </Button>
    </details>
  );
}
