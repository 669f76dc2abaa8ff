/** Results. Each has the fields of the command line's JSON, and the manual says what they mean. */

export interface Step {
  move: string;
  position: string;
}

interface Risk {
  losing_moves?: string[];
  chance?: number;
}

interface Answer extends Risk {
  position: string;
  /** Only the command line fills these two. */
  label: null;
  seed: null;
  message?: string;
  solutions?: string[][];
  solution_count?: bigint;
}

export interface Solved extends Answer {
  status: "solved";
  moves: string[];
  length: number;
  cost: number;
  goal: string;
  /** Whether it is proven shortest. */
  optimal: boolean;
  lower_bound: number;
  runs?: { move: string; times: number }[];
  steps?: Step[];
}

export interface Unsolvable extends Answer {
  status: "unsolvable";
  moves: null;
  length: null;
  cost: null;
  goal: null;
  optimal: null;
  lower_bound: null;
  reason: "pieces" | "parity" | "exhausted";
  certificate?: { goal: string; weights: number[]; modulus: number }[];
  closest?: {
    cells: string[];
    position: string;
    moves: string[] | null;
    cost: number | null;
    optimal: boolean;
    moves_optimal: boolean | null;
  };
}

export type Solution = Solved | Unsolvable;

/** The first move of a solution. */
export interface Hint {
  move: string;
  /** Its cell, from 0, if it is pressed on one. */
  row: number | null;
  column: number | null;
  /** The length of that solution, and whether it is proven shortest. */
  length: number;
  optimal: boolean;
}

export interface Applied {
  position: string;
  solved: boolean;
  steps?: Step[];
}

/** A dealt position. It has no solution if there is none, or if the rule is too large to solve. */
export interface Level extends Risk {
  position: string;
  moves: string[] | null;
  length: number | null;
  cost: number | null;
  optimal: boolean | null;
  /** It stays text, so that a level can be saved as JSON. */
  seed: string;
}

/** Every figure is exact, or a proven bound. */
export interface Analysis {
  name: string;
  file: string;
  size: string;
  cells: number;
  moves: number;
  states: number;
  ordered: boolean;
  status: "exact" | "bounded";
  message?: string;
  positions: bigint;
  arrangements?: bigint;
  solvable: bigint | null;
  risky_positions?: bigint;
  quiet_patterns: bigint | null;
  nullity: number | null;
  distribution: bigint[] | null;
  gods_number: number | null;
  gods_number_bounds: [number, number] | null;
  hardest: string[];
}

export interface Matrix {
  name: string;
  kind: "matrix" | "quiet-patterns" | "invariants";
  modulus: number;
  columns: string[];
  rows: number[][];
  moves?: string[];
  cell_states?: number[];
}
