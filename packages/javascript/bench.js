// Prints the seconds from the import of the package to its first answer, and those of one classic solve after that.
// `cargo bench` runs it.

const began = performance.now();
const { Puzzle } = await import("flipwise");
const puzzle = await Puzzle.load("lights_out");
if (puzzle.solve("on").length !== 15) throw new Error("the answer is wrong");
const first = performance.now() - began;

const levels = puzzle.generate(20_000, { seed: 1 });
const warm = performance.now();
for (const level of levels) puzzle.solve(level.position);
console.log(first / 1000, (performance.now() - warm) / 1000 / levels.length);
