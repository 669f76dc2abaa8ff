import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Card } from "#rust/Card";
import { useDesk } from "../engine/hooks";
import { Button, Choices, Picture } from "../shell/controls";
import { useHeading } from "../shell/Frame";
import { OpenButton } from "../shell/files";
import { Icon, Logo } from "../shell/icons";
import { format, go } from "../shell/link";
import { notify } from "../shell/notices";
import { lastPlace, packs, rules, savedProgress, wayBack } from "../shell/saved";
import type { Entry } from "../shell/storage";

const MODES = [
  ["solve", "Solve"],
  ["play", "Play"],
  ["analyze", "Analyse"],
] as const;

function PuzzleCard({ card, href }: { card: Card; href: string }): JSX.Element {
  const { won, at_par } = card.tally;
  return (
    <a class="card" href={href}>
      <Picture svg={card.picture} isDecoration />
      <strong>{card.name}</strong>
      <span>{card.summary}</span>
      {won > 0 && (
        <span class="tally">
          <Icon name="check" /> {won} won <Icon name="star" /> {at_par} at par
        </span>
      )}
    </a>
  );
}

export function Gallery({ mode: asked }: { mode: string }): JSX.Element {
  const mode = MODES.some(([known]) => known === asked) ? asked : "solve";
  const heading = useHeading("");
  const [search, setSearch] = useState("");
  const [progress, setProgress] = useState<string | null>();
  const [, redraw] = useState({});
  useEffect(() => {
    savedProgress().then(setProgress, () => setProgress(null));
  }, []);
  const cards = useDesk("gallery", progress === undefined ? null : { own_rules: rules.read(), progress }).value;

  const wanted = search.toLowerCase().split(/\s+/);
  const found = cards?.filter((card) =>
    wanted.every((word) => `${card.name} ${card.summary} ${card.about}`.toLowerCase().includes(word)),
  );
  // What no card matches may still be a pattern's name, or a game ID of Flip.
  const typed = found?.length === 0 ? { choice: { rule: search.trim() }, position: null, may_resize: false } : null;
  const opening = useDesk("open", typed);
  const named = typed && opening.isFresh ? opening.value : undefined;
  const own = found?.filter((card) => card.choice.toml) ?? [];
  const [linkTo, last, ownPacks] = [wayBack(), lastPlace(), packs.read()];

  function remove<Item>(entry: Entry<Item[]>, name: string, isIt: (item: Item) => boolean): void {
    const removed = entry.read().filter(isIt);
    const change = (changed: (known: Item[]) => Item[]): void => {
      entry.change(changed);
      redraw({});
    };
    change((known) => known.filter((item) => !isIt(item)));
    notify(`${name} is removed.`, { label: "Undo", act: () => change((known) => [...removed, ...known]) });
  }

  return (
    <main class="gallery">
      <div class="hero">
        <h1 ref={heading} tabIndex={-1}>
          <Logo /> flipwise
        </h1>
        <p>Stuck on lights, dials or sliders that move each other? Tap your board in, and get the shortest way out.</p>
        <div class="row">
          <a class="button primary" href={format({ mode: "teach" })}>
            Teach it my puzzle
          </a>
          <a class="button" href={format({ mode, rule: "plus", size: "4x4" })}>
            Any grid of lights
          </a>
          <OpenButton choice={null}>Open a file</OpenButton>
          {last && (
            <a class="button" href={last}>
              Continue where I was
            </a>
          )}
        </div>
      </div>

      <div class="finder">
        <Choices
          label="Pick a puzzle to"
          options={MODES}
          value={mode}
          onChange={(chosen) => go({ mode: chosen }, "instead")}
        />
        <label class="field">
          Search
          <input
            type="search"
            value={search}
            placeholder="lock, hexagon, a Flip ID…"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </label>
      </div>

      {own.length + ownPacks.length > 0 && (
        <>
          <h2>Yours</h2>
          <ul class="cards">
            {own.map((card) => (
              <li key={card.choice.toml}>
                <PuzzleCard card={card} href={linkTo(mode, card.choice)} />
                <Button
                  icon="close"
                  look="quiet"
                  label={`Remove ${card.name}`}
                  onClick={() => remove(rules, card.name, (toml) => toml === card.choice.toml)}
                />
              </li>
            ))}
            {ownPacks.map(({ name }) => (
              <li key={name}>
                <a class="card" href={linkTo("play", {}, name)}>
                  <span class="picture">
                    <Icon name="file" />
                  </span>
                  <strong>{name}</strong>
                  <span>a pack of levels</span>
                </a>
                <Button
                  icon="close"
                  look="quiet"
                  label={`Remove ${name}`}
                  onClick={() => remove(packs, name, (pack) => pack.name === name)}
                />
              </li>
            ))}
          </ul>
        </>
      )}
      <h2 class={own.length + ownPacks.length > 0 ? undefined : "unseen"}>Built in</h2>
      <ul class="cards">
        {found
          ?.filter((card) => card.choice.rule)
          .map((card) => (
            <li key={card.choice.rule}>
              <PuzzleCard card={card} href={linkTo(mode, card.choice)} />
            </li>
          ))}
      </ul>
      <p class="muted closing" role="status">
        {named ? (
          <a class="button primary" href={linkTo(mode, named.choice)}>
            Open {named.board.name}, {named.board.size}
          </a>
        ) : typed ? (
          "Nothing matches, but you can teach it any puzzle of this kind."
        ) : (
          "It all runs on this device, and works offline."
        )}
      </p>
    </main>
  );
}
