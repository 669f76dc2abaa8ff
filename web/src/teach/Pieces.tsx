import type { JSX } from "preact";
import type { Arrangement } from "#rust/Arrangement";
import type { Draft } from "#rust/Draft";
import type { Edit } from "#rust/Edit";
import type { Lesson } from "#rust/Lesson";
import { Button, Choices, Picture, Stepper } from "../shell/controls";

export interface StepProps {
  lesson: Lesson;
  draft: Draft;
  edit: (edit: Edit) => void;
}

const KINDS = [
  ["lamps", "Lamps"],
  ["dials", "Dials"],
  ["sliders", "Sliders"],
] as const;

const WORDS = {
  lamps: {
    about: "Lights, switches or tiles that flip, or change colour.",
    many: "Lamps",
    states: "States each (off counts)",
  },
  dials: {
    about: "Statues, rings or wheels that turn, and come round again.",
    many: "Dials",
    states: "Positions each",
  },
  sliders: { about: "Plates, pins or bars that slide, and stop at their ends.", many: "Sliders", states: "Stops each" },
};

const FORMS = [
  ["row", "Row"],
  ["ring", "Ring"],
  ["grid", "Grid"],
] as const;

const PRESSED = [
  [false, "The pieces"],
  [true, "Separate buttons"],
] as const;

const WAYS = [
  [false, "One way"],
  [true, "Both ways"],
] as const;

export function Pieces({ lesson, draft, edit, onNext }: StepProps & { onNext: () => void }): JSX.Element {
  const { kind, arrangement: now } = draft;
  const [words, cells, most] = [WORDS[kind], lesson.board.cells.length, lesson.limits];
  const arrange = (arrangement: Arrangement): void => edit({ change: "arrange", arrangement });
  const side = Math.ceil(Math.sqrt(cells));
  return (
    <div class="workspace">
      <div class="panel">
        <section class="box">
          <Choices
            label="What does your puzzle have?"
            options={KINDS}
            value={kind}
            onChange={(chosen) => edit({ change: "kind", kind: chosen })}
          />
          <p class="muted">{words.about}</p>
          <div class="fields">
            {now.form === "grid" ? (
              <>
                <Stepper
                  label="Rows"
                  value={now.rows}
                  least={1}
                  most={most.side}
                  onChange={(rows) => arrange({ ...now, rows })}
                />
                <Stepper
                  label="Columns"
                  value={now.columns}
                  least={1}
                  most={most.side}
                  onChange={(columns) => arrange({ ...now, columns })}
                />
              </>
            ) : (
              <Stepper
                label={words.many}
                value={cells}
                least={now.form === "ring" ? 3 : 1}
                most={most.cells}
                onChange={(count) => arrange({ ...now, cells: count })}
              />
            )}
            <Stepper
              label={words.states}
              value={draft.states}
              least={2}
              most={most.states}
              onChange={(states) => edit({ change: "states", states })}
            />
          </div>
          {kind !== "sliders" && (
            <Choices
              label="Laid out in a"
              options={FORMS}
              value={now.form}
              onChange={(form) => arrange(form === "grid" ? { form, rows: side, columns: side } : { form, cells })}
            />
          )}
          <Choices
            label="You press"
            options={PRESSED}
            value={draft.has_levers}
            onChange={(has) => edit({ change: "levers", levers: has ? 3 : 0 })}
          />
          {draft.has_levers && (
            <Stepper
              label="Buttons"
              value={draft.steps.length}
              least={1}
              most={most.levers}
              onChange={(levers) => edit({ change: "levers", levers })}
            />
          )}
          {(draft.states > 2 || kind === "sliders") && (
            <Choices
              label="You can move each"
              options={WAYS}
              value={draft.turns_back}
              onChange={(turns_back) => edit({ change: "turns_back", turns_back })}
            />
          )}
          <Button look="primary" onClick={onNext}>
            Next: what each move does
          </Button>
        </section>
      </div>
      <section class="stage preview" aria-label="How it looks">
        <Picture svg={lesson.picture} />
      </section>
    </div>
  );
}
