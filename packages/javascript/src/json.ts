/** From JavaScript's values to the JSON of the engine's calls, and back. */

/** JSON holds these as text, since they can pass 2^53. */
const INTEGERS = [
  "positions",
  "arrangements",
  "solvable",
  "risky_positions",
  "quiet_patterns",
  "distribution",
  "solution_count",
];

/** `JSON.stringify` would make null of a number that is not finite, and an object of a typed array. */
function plain(name: string, value: unknown): unknown {
  if (Number.isNaN(value)) throw new TypeError(`\`${name}\` is not a number`);
  if (value === Infinity || value === -Infinity) return Math.sign(value) * Number.MAX_VALUE;
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}

export function write(values: object): string {
  return JSON.stringify(values, plain);
}

function exact(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(exact);
  return typeof value === "string" ? BigInt(value) : value;
}

export function read<Result>(json: string): Result {
  return JSON.parse(json, (name, value) => (INTEGERS.includes(name) ? exact(value) : value));
}
