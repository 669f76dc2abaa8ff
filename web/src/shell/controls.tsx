import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import type { Problem } from "#rust/Problem";
import type { SlowOutcome } from "../engine/hooks";
import { Icon, type IconName } from "./icons";

/** Work that ends sooner than this is not announced, so that nothing flashes. */
const QUIET_MS = 200;

interface ButtonProps {
  icon?: IconName;
  look?: "primary" | "quiet" | "tool";
  isPressed?: boolean;
  /** It still takes the focus, so that a keyboard does not lose its place when the button runs out of use. */
  isOff?: boolean;
  label?: string;
  onClick: () => void;
  children?: ComponentChildren;
}

export function Button({ icon, look, isPressed, isOff, label, onClick, children }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      aria-pressed={isPressed}
      aria-disabled={isOff}
      onClick={() => isOff || onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface ChoicesProps<Value> {
  label: string;
  hidesLabel?: boolean;
  options: readonly (readonly [Value, ComponentChildren])[];
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** A row of options, of which one is chosen. */
export function Choices<Value>({ label, hidesLabel, options, value, onChange }: ChoicesProps<Value>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="choices">
      <legend class={hidesLabel ? "unseen" : undefined}>{label}</legend>
      <div>
        {options.map(([option, words]) => (
          <label key={String(option)}>
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            <span>{words}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select({ label, options, value, onChange }: ChoicesProps<string>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

interface StepperProps {
  label: string;
  value: number;
  least: number;
  most: number;
  onChange: (value: number) => void;
}

export function Stepper({ label, value, least, most, onChange }: StepperProps): JSX.Element {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const set = (wanted: number): void => {
    setTyped(undefined);
    const allowed = Math.min(most, Math.max(least, Math.round(wanted)));
    if (!Number.isNaN(allowed) && allowed !== value) onChange(allowed);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="stepper">
        <Button icon="minus" label={`${label}: fewer`} isOff={value <= least} onClick={() => set(value - 1)} />
        <input
          id={id}
          type="number"
          inputMode="numeric"
          min={least}
          max={most}
          value={typed ?? value}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={(event) => set(event.currentTarget.valueAsNumber)}
        />
        <Button icon="plus" label={`${label}: more`} isOff={value >= most} onClick={() => set(value + 1)} />
      </div>
    </div>
  );
}

export function ProblemNote({ problem, children }: { problem: Problem; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="problem" role="alert">
      <p>
        <Icon name="warning" /> {problem.line && <strong>Line {problem.line[0]}: </strong>}
        {problem.message}
      </p>
      {problem.line && <code>{problem.line[1].slice(0, 200)}</code>}
      {children && <div class="row">{children}</div>}
    </div>
  );
}

/** Whether something has been going on for long enough to be worth showing. */
export function useIsSlow(isGoingOn: boolean): boolean {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    if (!isGoingOn) return setIsSlow(false);
    const timer = setTimeout(() => setIsSlow(true), QUIET_MS);
    return () => clearTimeout(timer);
  }, [isGoingOn]);
  return isSlow && isGoingOn;
}

/** The progress of long work, with a way to stop it and to start it again. */
export function Working({ doing, outcome }: { doing: string; outcome: SlowOutcome<unknown> }): JSX.Element {
  const { isStopped, progress, stop, retry } = outcome;
  const { share, best, bound } = progress ?? {};
  return (
    <div class="working">
      <div>
        <strong>{isStopped ? "Stopped" : `${doing}…`}</strong>
        {!isStopped && best && (
          <small aria-hidden="true">
            Best so far {best}, at least {bound}
          </small>
        )}
        {!isStopped &&
          (share ? <progress aria-label={doing} value={share} /> : <progress key="unknown" aria-label={doing} />)}
      </div>
      <Button onClick={isStopped ? retry : stop}>{isStopped ? "Try again" : "Stop"}</Button>
    </div>
  );
}

/** A picture that the engine has drawn. Its template escapes all text, and the page's policy would run no script in it. */
export function Picture({ svg, isDecoration }: { svg: string; isDecoration?: boolean }): JSX.Element {
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the reason is above.
  return <span class="picture" aria-hidden={isDecoration} dangerouslySetInnerHTML={{ __html: svg }} />;
}
