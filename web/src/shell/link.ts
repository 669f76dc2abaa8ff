// The link is the page's state. `docs/page.md` lists its fields, which are a contract.
import type { Choice } from "#rust/Choice";
import { Store } from "./store";

/** Only `goal` and `symbols` are lists. */
export type Link = Choice & {
  mode?: string;
  position?: string;
  hints?: string;
  done?: string;
  tool?: string;
  drawn?: string;
  seed?: string;
  moves?: string;
  level?: string;
  pack?: string;
  played?: string;
  helped?: string;
  step?: string;
  button?: string;
};

export interface Place {
  link: Link;
  /** Counts the arrivals: following a link, Back and Forward. A screen's own amendments are none. */
  arrival: number;
  isDamaged: boolean;
}

const RETRY_MS = 1000;

export function parse(hash: string): Link {
  const fields = new Map<string, string | string[]>();
  for (const pair of hash.replace(/^#/, "").split("&")) {
    const [name, ...rest] = pair.split("=");
    // A plus sign stays one, since it may be a symbol or part of a move's name.
    const value = decodeURIComponent(rest.join("="));
    if (name === "goal") fields.set(name, [...(fields.get(name) ?? []), value]);
    else if (name === "symbols") fields.set(name, value.split(","));
    else if (name && value) fields.set(name, value);
  }
  return Object.fromEntries(fields);
}

export function format(link: Link): string {
  const encode = (value: string): string =>
    encodeURIComponent(value.replace(/\p{Surrogate}/gu, "\ufffd")).replace(/%2F|%2C/g, decodeURIComponent);
  const pairs = Object.entries({ mode: undefined, ...link }).flatMap(([name, value]) => {
    const values = name === "symbols" && Array.isArray(value) ? [value.join(",")] : [value ?? []].flat();
    return values.filter(Boolean).map((each) => `${name}=${encode(each)}`);
  });
  return `#${pairs.join("&")}`;
}

export function choiceOf({ rule, toml, size, goal, symbols, states, wrap, turn, holes }: Link): Choice {
  return { rule, toml, size, goal, symbols, states, wrap, turn, holes };
}

function arrive(arrival: number): Place {
  try {
    return { link: parse(location.hash), arrival, isDamaged: false };
  } catch {
    return { link: {}, arrival, isDamaged: true };
  }
}

export const place = new Store<Place>(arrive(0));
addEventListener("hashchange", () => place.set(arrive(place.value.arrival + 1)));

/** Some browsers refuse to change the address very often, so it is tried again later. */
function show(method: "pushState" | "replaceState"): void {
  try {
    history[method](null, "", format(place.value.link));
  } catch {
    setTimeout(() => show("replaceState"), RETRY_MS);
  }
}

/** Goes to a link. Back returns to the present one, unless this is `instead` of it. */
export function go(link: Link, how?: "instead"): void {
  place.set({ link, arrival: place.value.arrival + 1, isDamaged: false });
  show(how ? "replaceState" : "pushState");
}

/** Keeps the link up with what the screen already shows, unless the user has since left that screen. */
export function amend(arrival: number, fields: Link): void {
  const link = { ...place.value.link, ...fields };
  if (arrival !== place.value.arrival || format(link) === format(place.value.link)) return;
  place.set({ ...place.value, link });
  show("replaceState");
}
