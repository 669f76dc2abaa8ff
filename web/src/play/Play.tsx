import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BoardView } from "#rust/BoardView";
import type { GameView } from "#rust/GameView";
import { Board, showingStates } from "../board/Board";
import { usePressing } from "../board/pressing";
import { desk } from "../engine/remote";
import { Button, ProblemNote, useIsSlow, Working } from "../shell/controls";
import { Frame } from "../shell/Frame";
import { choiceOf, format, type Place } from "../shell/link";
import { Deals, Levels, Sources } from "./Sources";
import { type Game, sourceOf, useGame } from "./useGame";
import { Win } from "./Win";

/** The cells that the target under the mouse or the keyboard would change. */
function usePreview(view: GameView): [number[], (target: number | null) => void] {
  const [target, setTarget] = useState<number | null>(null);
  const [cells, setCells] = useState<number[]>([]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: whether a press is allowed changes with the position.
  useEffect(() => {
    let isWanted = true;
    const preview = target === null ? Promise.resolve([]) : desk.call("preview", { target }).catch(() => []);
    preview.then((changed) => isWanted && setCells(changed));
    return () => {
      isWanted = false;
    };
  }, [target, view.position]);
  return [cells, setTarget];
}

interface TableProps {
  here: Place;
  game: Game;
  view: GameView;
  board: BoardView;
  states: number[];
}

function Table({ here, game: { obey, work }, view, board, states }: TableProps): JSX.Element {
  const [previewed, point] = usePreview(view);
  const [isLooking, setIsLooking] = useState(false);
  const pressing = usePressing(board, states, (target, is_back) =>
    isLooking ? point(target) : obey({ act: "press", target, is_back }),
  );
  const isSlow = useIsSlow(Boolean(view.task));
  return (
    <>
      <div class="headline">
        <div>
          <strong>{view.level_title ?? (here.link.seed ? "Free deal" : "Your board")}</strong>
          <span>Goal: {board.goal}</span>
        </div>
        <div class="score" role="status">
          <strong>
            {view.cost === null ? `${view.moves} ${view.moves === 1 ? "move" : "moves"}` : `Cost ${view.cost}`}
          </strong>
          <span>
            {view.par_words}
            {view.resume.was_helped && ", helped"}
          </span>
        </div>
      </div>
      <Board
        board={board}
        label="The game"
        showing={showingStates(board, states)}
        marking={view.marking}
        outlined={{ cells: previewed, meaning: "" }}
        buttons="pressed"
        reveal={view.shows_solution ? null : view.marking.marks[0]?.[0]}
        isWon={Boolean(view.win)}
        onTap={pressing.onTap}
        onPoint={point}
      />
      <div class="say" role="status">
        {view.win ? (
          <Win here={here} view={view} onAgain={() => obey({ act: "restart" })} />
        ) : (
          <p>
            {view.refusal ?? view.advice ?? (isLooking ? "Tap anything to see what it would change." : pressing.help)}
          </p>
        )}
        {view.is_lost && (
          <a class="button" href={format({ mode: "solve", ...view.choice, position: view.position })}>
            See why
          </a>
        )}
      </div>
      {!view.win && pressing.control}
      <div class="tools">
        <Button look="tool" icon="undo" isOff={view.moves === 0} onClick={() => obey({ act: "undo" })}>
          Undo
        </Button>
        <Button look="tool" icon="redo" isOff={!view.can_redo} onClick={() => obey({ act: "redo" })}>
          Redo
        </Button>
        <Button look="tool" icon="restart" isOff={view.moves === 0} onClick={() => obey({ act: "restart" })}>
          Restart
        </Button>
        <Button look="tool" icon="eye" isPressed={isLooking} onClick={() => setIsLooking(!isLooking)}>
          Preview
        </Button>
        <Button look="tool" icon="hint" isOff={Boolean(view.win)} onClick={() => obey({ act: "hint" })}>
          Hint
        </Button>
        <Button look="tool" icon="check" isPressed={view.shows_solution} onClick={() => obey({ act: "solution" })}>
          Answer
        </Button>
      </div>
      {view.kind && <Button onClick={() => obey({ act: "next_kind" })}>Using “{view.kind}”: change</Button>}
      {isSlow && <Working doing="Solving" outcome={work} />}
    </>
  );
}

export function Play({ here }: { here: Place }): JSX.Element {
  const game = useGame(here);
  const { view, board, problem } = game;
  const isDealing = useIsSlow(Boolean(view && !view.states));
  const source = sourceOf(here.link);
  const choice = choiceOf(view?.choice ?? here.link);
  return (
    <Frame title={board?.name ?? "Play"} subtitle={board?.size} tabs={{ mode: "play", choice }}>
      <div class="workspace">
        <section class="stage" aria-label="Game">
          {problem && <ProblemNote problem={problem} />}
          {isDealing && (
            <div class="headline" role="status">
              <Working doing="Dealing" outcome={game.work} />
            </div>
          )}
          {view?.states && board && <Table here={here} game={game} view={view} board={board} states={view.states} />}
        </section>
        <div class="panel">
          {(choice.rule || choice.toml) && (
            <Sources choice={choice} source={source}>
              {source === "deal" && <Deals here={here} choice={choice} par={view?.par ?? null} />}
              {view?.tally && <Levels here={here} view={view} />}
            </Sources>
          )}
          {board && (
            <p class="muted">
              {board.about} Par is the least that wins. A win after a hint counts, but does not earn par.
            </p>
          )}
        </div>
      </div>
    </Frame>
  );
}
