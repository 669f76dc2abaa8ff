/** What the calls take. Each option has the name and the meaning of the command line's. */

/** A built-in name, a pattern, a game of Flip, the text of a rule file or its keys, or a matrix with a row for each move. */
export type Rule = string | { readonly [key: string]: unknown } | readonly ArrayLike<number | boolean>[];

export type Cell = number | string | boolean | null;

/** Text such as "110/010/001", a list of rows, or one flat list. */
export type Position = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];

/** Names with spaces between them, a hint, or a cell that is counted from 0. */
export type Move = string | { move: string } | { row: number; column: number };

/** One number, or the least and the most, with both included. */
export type Span = number | readonly [number, number];

export interface PuzzleOptions {
  /** Such as "5x7", a side, the rows and the columns, or "auto" to take it from each position. */
  size?: string | number | readonly [number, number];
  /** A list of texts is several goals. */
  goal?: Position;
  symbols?: string | readonly string[];
  states?: number;
  wrap?: "none" | "horizontal" | "vertical" | "torus";
  turn?: "forward" | "both" | "any";
  /** In seconds. It is 10 by default, and 60 for an analysis. */
  time_limit?: number;
  /** In bytes, or text such as "1GB". It is 512 MiB by default. */
  memory?: number | string;
}

export interface SolveOptions {
  steps?: boolean;
  grouped?: boolean;
  all?: boolean;
  limit?: number;
  distinct?: boolean;
  closest?: boolean;
  dead_ends?: boolean;
}

export interface AnalyzeOptions {
  /** With `false`, it gives only what needs no count. */
  distances?: boolean;
  dead_ends?: boolean;
}

export interface GenerateOptions {
  seed?: number | bigint | string;
  moves?: Span;
  any?: boolean;
  unique?: boolean;
  distinct?: boolean;
  symmetric?: boolean;
  lit?: Span;
  losing_moves?: Span;
  chance?: Span;
  order?: "chance" | "losing_moves";
  dead_ends?: boolean;
}
