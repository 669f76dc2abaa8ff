import type { Work } from "#rust/Work";
import type { Arguments, Progress, Result } from "./protocol";
import { Remote } from "./remote";

export type SlowCall = "solve" | "closest" | "analyse" | "run";

/** Work that is no longer wanted may run on for this long, as ending its worker loses the solver's preparation. */
const GRACE_MS = 250;

const remote = new Remote();
let queue: Promise<unknown> = Promise.resolve();
/** The work that the worker is preparing for just now. Preparation serves every position, so it is worth finishing. */
let preparing: string | null = null;
/** The work of each call that is still wanted. */
const wanted = new Map<AbortSignal, string>();

export function warmUpBench(): Promise<void> {
  return remote.warmUp();
}

/** Runs a slow call on the second worker, after any earlier one. Aborting it stops the work. */
export function bench<Name extends SlowCall>(
  name: Name,
  given: Arguments<Name> & { work: Work },
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Result<Name>> {
  const work = JSON.stringify(given.work);
  wanted.set(signal, work);
  signal.addEventListener("abort", () => wanted.delete(signal));

  const run = async (): Promise<Result<Name>> => {
    signal.throwIfAborted();
    let timer: ReturnType<typeof setInterval> | undefined;
    const stopUnlessUseful = (): void => {
      if (![...wanted.values()].some((other) => other === preparing)) remote.end(signal.reason);
    };
    const watch = (): void => {
      timer = setInterval(stopUnlessUseful, GRACE_MS);
    };
    signal.addEventListener("abort", watch);
    try {
      if (name === "solve") {
        preparing = work;
        await remote.call("prepare", { work: given.work }, onProgress);
        preparing = null;
        signal.throwIfAborted();
      }
      return await remote.call(name, given, onProgress);
    } finally {
      preparing = null;
      signal.removeEventListener("abort", watch);
      clearInterval(timer);
      wanted.delete(signal);
    }
  };
  const result = queue.then(run);
  queue = result.catch(() => {});
  return result;
}
