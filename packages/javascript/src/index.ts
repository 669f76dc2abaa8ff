import * as engine from "../generated/engine.js";
import { ready } from "./engine.js";
import { read, write } from "./json.js";
import type { AnalyzeOptions, GenerateOptions, Move, Position, PuzzleOptions, Rule, SolveOptions } from "./options.js";
import type { Analysis, Applied, Hint, Level, Matrix, Solution } from "./records.js";

export type * from "./options.js";
export type * from "./records.js";

/** Bad input, or work that is beyond a limit. */
export class FlipwiseError extends Error {
  override name = "FlipwiseError";
}

/** The engine throws the bare message of a failure. */
function withErrors<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    throw typeof thrown === "string" ? new FlipwiseError(thrown) : thrown;
  }
}

/** The names of the built-in rules. */
export async function variants(): Promise<string[]> {
  await ready();
  return engine.variants();
}

/**
 * A rule, ready to solve. It keeps what it prepares, so use one for many positions. Each call returns only when it is
 * done, so give long work to a worker.
 */
export class Puzzle {
  #native: engine.Native | undefined;

  private constructor(native: engine.Native) {
    if (!(native instanceof engine.Native)) throw new TypeError("a puzzle is made by `await Puzzle.load(rule)`");
    this.#native = native;
  }

  static async load(rule: Rule, options: PuzzleOptions = {}): Promise<Puzzle> {
    const json = write({ ...options, rule });
    await ready();
    return new Puzzle(withErrors(() => new engine.Native(json)));
  }

  #call<Result>(name: string, values: object = {}): Result {
    const native = this.#native;
    if (!native) throw new FlipwiseError("this puzzle has been freed");
    return read(withErrors(() => native.call(name, write(values))));
  }

  get name(): string {
    return this.#call("name");
  }

  /** The names of the cells, in reading order. */
  get cells(): string[] {
    return this.#call("cells");
  }

  /** The names of the moves, in the rule's order. */
  get moves(): string[] {
    return this.#call("moves");
  }

  /** A shortest solution, or a proof that there is none. Only a game of Flip needs no position. */
  solve(position?: Position, options: SolveOptions = {}): Solution {
    return this.#call("solve", { ...options, position });
  }

  /** The next move, or `null` if the position is won or has no solution. */
  hint(position?: Position): Hint | null {
    return this.#call("hint", { position });
  }

  /** The position after some moves. */
  apply(position: Position, moves: Move | readonly Move[], options: { steps?: boolean } = {}): Applied {
    return this.#call("apply", { ...options, position, moves });
  }

  /** Counts the positions at each distance. */
  analyze(options: AnalyzeOptions = {}): Analysis {
    return this.#call("analyze", options);
  }

  /** Deals different positions. */
  generate(count = 1, options: GenerateOptions = {}): Level[] {
    const seed = options.seed ?? Math.floor(Math.random() * 2 ** 32);
    if (typeof seed === "number" && seed > Number.MAX_SAFE_INTEGER) {
      throw new FlipwiseError("`seed` is wrong: one past 2^53 must be a bigint or text");
    }
    return this.#call("generate", { ...options, count, seed: String(seed) });
  }

  /** A row for each move, with what it adds to each cell. */
  matrix(): Matrix {
    return this.#call("matrix");
  }

  /** A basis of the presses that change nothing. */
  quiet_patterns(): Matrix {
    return this.#call("quiet_patterns");
  }

  /** A basis of the weightings of the cells whose sum no move changes. */
  invariants(): Matrix {
    return this.#call("invariants");
  }

  /** The board of a position as rows of states, with `null` for a hole. */
  rows(position?: Position): (number | string | null)[][] {
    return this.#call("rows", { position });
  }

  /** A position as SVG, or else the goal. */
  draw(position?: Position): string {
    return this.#call("draw", { position });
  }

  /** Gives its tables back now, and not when the garbage is next collected. */
  free(): void {
    this.#native?.free();
    this.#native = undefined;
  }
}
