import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { GameView } from "#rust/GameView";
import { Button } from "../shell/controls";
import { Icon } from "../shell/icons";
import { go, type Place } from "../shell/link";
import { dealLink, levelLink } from "./Sources";

const SPARKS = [...Array(14).keys()];

export function Win({ here, view, onAgain }: { here: Place; view: GameView; onAgain: () => void }): JSX.Element {
  const { level } = view.resume;
  const hasNext = level !== null && level + 1 < view.standings.length;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const isByKeyboard = document.activeElement?.matches(".board :focus-visible");
    if (isByKeyboard) box.current?.querySelector("button")?.focus();
  }, []);
  return (
    <div ref={box} class={view.is_at_par ? "win perfect" : "win"}>
      <div class="medal" aria-hidden="true">
        <Icon name={view.is_at_par ? "star" : "check"} />
        {SPARKS.map((spark) => (
          <i key={spark} style={{ "--turn": `${spark / SPARKS.length}turn`, "--far": `${60 + (spark % 3) * 28}px` }} />
        ))}
      </div>
      <p>
        <strong>{view.is_at_par ? "Perfect!" : "Solved!"}</strong> {view.win}
        {level !== null && !hasNext && " That was the last level."}
      </p>
      <div class="row">
        <Button
          look="primary"
          onClick={() => go(hasNext ? levelLink(here, level + 1) : dealLink(view.choice, here.link.moves))}
        >
          {hasNext ? "Next level" : "New deal"}
        </Button>
        {!view.is_at_par && (
          <Button onClick={() => (level === null ? onAgain() : go(levelLink(here, level), "instead"))}>
            Try for par
          </Button>
        )}
      </div>
    </div>
  );
}
