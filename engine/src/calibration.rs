//! The measured constants behind every estimate of work.
//!
//! Times are nanoseconds on the reference machine of `docs/performance.md`. Changing one can change which method is
//! chosen and what is admitted, but never a proven answer's length or a seeded deal.

/// Estimates are for this many threads, wherever they are made.
pub(crate) const THREADS: f64 = 2.0;

/// The sizes at which plain methods give way to those for large puzzles. They are a value and not constants so that
/// tests can lower them, and check every method against brute force on rules that are small enough for that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// A rule with more cells or moves than this is chased before it is eliminated.
    pub chase_above: usize,
    /// A coset that takes longer than this to walk is split into groups.
    pub split_above_nanos: f64,
    /// A group that takes longer than this to walk is offered to the other searches.
    pub search_above_nanos: f64,
    /// A group that takes longer than this to walk is never walked. Beyond centuries, its steps could not be numbered.
    pub walk_up_to_nanos: f64,
    /// A group that takes longer than this by branch and bound is examined for a structure that a search can use.
    pub structure_above_nanos: f64,
    /// A count in pieces saves its plan too, if that takes longer than this to make.
    pub save_a_plan_above_nanos: f64,
    /// A solution that takes longer than this is weighed against building a table.
    pub table_above_nanos: f64,
    /// Preparation may take this many bytes and this long whatever the budget says, as that is too little to matter.
    pub free_nanos: f64,
    pub free_bytes: u64,
    /// The closest solvable position is found by comparing with them all, if they have at most this many cells in all.
    pub compare_up_to_cells: u64,
    /// Before a route that takes longer than this, a short answer is looked for.
    pub look_first_above_nanos: f64,
    /// Before a route that takes longer than this, a solution of a few presses is looked for.
    pub few_presses_above_nanos: f64,
    /// A table that takes longer than this waits for searches, until those have taken this share of its time.
    pub search_first_above_nanos: f64,
    pub share_before_a_table: f64,
    /// The most bytes of positions that the search near a position makes, which takes a few hundredths of a second.
    pub nearby_bytes: usize,
    /// The most positions that a search from both ends holds around the goals.
    pub perimeter: usize,
    /// A count that takes longer than this looks for symmetry.
    pub symmetry_above_nanos: f64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            chase_above: 64,
            split_above_nanos: 2e4,
            search_above_nanos: 2e7,
            walk_up_to_nanos: 1e18,
            structure_above_nanos: 2e7,
            save_a_plan_above_nanos: 3e8,
            table_above_nanos: 1e5,
            free_nanos: 1e8,
            free_bytes: 1 << 22,
            compare_up_to_cells: 1 << 22,
            look_first_above_nanos: 3e7,
            few_presses_above_nanos: 2e8,
            search_first_above_nanos: 1e9,
            share_before_a_table: 0.25,
            nearby_bytes: 1 << 22,
            perimeter: 1 << 15,
            symmetry_above_nanos: 3e7,
        }
    }
}

pub(crate) mod preparation {
    /// The bytes that a chase takes for each cell and for each move, and the time for each cell that a move changes.
    pub const BYTES_PER_CELL: f64 = 48.0;
    pub const BYTES_PER_MOVE: f64 = 32.0;
    pub const CHASE_PER_HIT: f64 = 100.0;
    /// Going back through a chase, to carry one invariant over the board.
    pub const INVARIANT_PER_HIT: f64 = 4.0;
    /// Going through a chase that is known, for one position and one goal.
    pub const REPLAY_PER_HIT: f64 = 10.0;
    /// Listing the quiet patterns and sorting the moves into groups and classes: for each move, and what each pattern
    /// adds to that.
    pub const LISTING_PER_MOVE: f64 = 700.0;
    pub const LISTING_PER_ENTRY: f64 = 9.0;
    pub const LISTING_BYTES_PER_MOVE: f64 = 160.0;
    /// Each pattern is copied into its group and into classes, and is transposed on the way.
    pub const COPIES_OF_A_PATTERN: f64 = 6.0;
    /// Adding one byte of a row to another in an elimination.
    pub const ELIMINATION_PER_BYTE: f64 = 0.03;
    /// With fewer moves than this, elimination is always quick.
    pub const LEAST_SLOW_TO_ELIMINATE: usize = 2000;
    /// The share of the time that all this may take. The rest is for the search.
    pub const SHARE_OF_TIME: f64 = 0.7;
}

pub(crate) mod symmetry {
    /// The bytes of a move, a goal or a position to avoid as a feature, and of each cell that it marks.
    pub const BYTES_PER_FEATURE: f64 = 200.0;
    pub const BYTES_PER_MARK: f64 = 12.0;
    /// The search for a canonical form holds several copies of a graph that has an edge for each mark.
    pub const GRAPH_BYTES_PER_MARK: f64 = 150.0;
}

pub(crate) mod walk {
    /// One step of the Gray code, and what each word of a two-state vector adds to it.
    pub const BIT_STEP: f64 = 3.0;
    pub const BIT_STEP_PER_WORD: f64 = 0.6;
    /// The same with more states, for each 32 moves.
    pub const BYTE_STEP: f64 = 5.0;
    pub const BYTE_STEP_PER_CHUNK: f64 = 3.0;
    /// What each move adds to a step where costs must be looked up.
    pub const COSTED_STEP_PER_MOVE: f64 = 4.0;
    /// One step over several prime powers, which is walked twice, and what each dial that it turns adds to that.
    pub const RESIDUE_STEP: f64 = 20.0;
    pub const RESIDUE_STEP_PER_DIAL: f64 = 16.0;
}

pub(crate) mod branch {
    /// How many times faster it is than a walk on one thread. This is a guess, as pruning cannot be foreseen.
    pub const GAIN_OVER_WALK: f64 = 200.0;
    /// The same with more states.
    pub const GAIN_OF_BUNDLES: f64 = 20.0;
}

pub(crate) mod parts {
    /// Planning may take this share of the walk that it might save, within these bounds.
    pub const SHARE_OF_A_WALK: f64 = 1e-3;
    pub const LEAST_PLANNING: f64 = 2e7;
    pub const MOST_PLANNING: f64 = 3e8;
    /// Planning, for each entry of the quiet patterns and each product of two entries of a sparse matrix.
    pub const PLANNING_PER_ENTRY: f64 = 30.0;
    pub const PRODUCT: f64 = 4.0;
    /// The powers of that matrix and the parts, for each cell that a move changes and for each move.
    pub const BYTES_PER_HIT: f64 = 150.0;
    pub const BYTES_PER_MOVE: f64 = 1000.0;
    /// A transform of any size, each word of it, and each word for each move.
    pub const SETTING_UP_A_TRANSFORM: f64 = 1e5;
    pub const TRANSFORMING_A_WORD: f64 = 0.11;
    pub const TRANSFORMING_PER_MOVE: f64 = 3e-5;
    /// A transform keeps as many words as all of them to this power, and so many times more if it must begin again.
    pub const EXPONENT_OF_A_LIST: f64 = 0.56;
    pub const GROWTH_OF_A_LIST: usize = 8;
    /// The bound from small parts may take this share of the time that is allowed, and of a proof.
    pub const SHARE_OF_A_BOUND: f64 = 0.1;
    /// With no time limit it has its share of this. It is passed over where its share is less than the second.
    pub const LONGEST_BOUND: f64 = 1e12;
    pub const LEAST_BOUND: f64 = 5e6;
    /// The lists are begun unless they are estimated to take this many times the time that is allowed.
    pub const WORTH_LISTING: f64 = 1.5;
    /// Keeping one word and sorting it, and the bytes for it in a list that may be half empty and in the floors.
    pub const LISTING_A_WORD: f64 = 60.0;
    pub const BYTES_PER_WORD: usize = 48;
    /// Trying one pair of words, in all the rounds.
    pub const PAIR: f64 = 4.0;
    /// The limit rises by this many variances, divided by how far it is below the mean.
    pub const ROUND_STEP: f64 = 1.5;
}

pub(crate) mod switches {
    /// For each column: scoring one setting of each half, and one pair of settings.
    pub const SETTING_PER_COLUMN: f64 = 0.5;
    pub const PAIR_PER_COLUMN: f64 = 0.05;
    /// The pairs that are tried are about all of them to this power.
    pub const EXPONENT_OF_PAIRS: f64 = 0.7;
    /// Writing out one of the solutions that tie, for each move.
    pub const TIE_PER_MOVE: f64 = 3.0;
    /// One setting of each half, in lists that may be half empty.
    pub const BYTES_PER_SETTING: f64 = 16.0;
}

pub(crate) mod risk {
    /// Finding the moves that lose from one entry, and what each move of the rule adds to that.
    pub const LOOKING_AT_AN_ENTRY: f64 = 60.0;
    pub const LOOKING_AT_A_MOVE: f64 = 6.0;
    /// What the search for chances holds, in lists and maps that may be half empty.
    pub const BYTES_PER_OPEN_ENTRY: usize = 250;
    pub const BYTES_PER_SETTLED_ENTRY: usize = 60;
    pub const BYTES_PER_MOVE: usize = 24;
}

pub(crate) mod few {
    /// The work of the first round, and how many times more each has than the last.
    pub const FIRST_ROUND: f64 = 1e6;
    pub const GROWTH: f64 = 2.5;
    /// No round follows one that had more than this.
    pub const LAST_ROUND: f64 = 1e10;
    /// Once it has a solution, it goes on for at most this share of the time in which the subsets would prove that.
    pub const SHARE_OF_A_PROOF: f64 = 0.015;
    /// The beam: each cell that it looks at, each amount of a move, and the presses that a search is taken to make.
    pub const HIT: f64 = 1.5;
    pub const AMOUNT: f64 = 2.0;
    pub const LEVELS: f64 = 16.0;
    /// The narrowest beam is run even when the time is up, if it takes no longer than this.
    pub const UNCLOCKED_BEAM: f64 = 5e7;
    /// An exchange of one move in a basis, for each row and each of its bytes.
    pub const ROW: f64 = 10.0;
    pub const BYTE: f64 = 0.04;
    /// A walk among bases begins in a round that is this many times too short to solve its equations.
    pub const PATIENCE_TO_BEGIN: f64 = 2.0;
    /// The equations that differ, for each move of a shortlist, and the share of them that the first exchanges change.
    pub const ROWS_FOR_A_MOVE: usize = 3;
    pub const SHARE_OF_ROWS: f64 = 0.3;
    /// Looking for pairs of moves outside the basis, for each move and each amount.
    pub const PAIRS_PER_MOVE: f64 = 30.0;
    pub const PAIRS_PER_AMOUNT: f64 = 30.0;
}

pub(crate) mod subsets {
    /// One set of moves on one thread, modulo 2 or 3, and modulo another prime.
    pub const SET: f64 = 5.0;
    pub const SET_IN_BYTES: f64 = 40.0;
    /// Sketching the moves, for each cell that one changes.
    pub const SKETCH_PER_HIT: f64 = 4.0;
}

/// How the stages of solving a position share its time.
pub(crate) mod stages {
    use std::time::Duration;

    /// A look for a short answer may take this share of the route that it might save, and at most this long.
    pub const SHARE_OF_A_LOOK: f64 = 0.3;
    pub const LONGEST_LOOK: f64 = 6e7;
    /// The look for a few slips in a position is long enough for two among 10,000 cells.
    pub const LOOK_FOR_SLIPS: f64 = 2e8;
    /// The estimates leave out sets that pass the sieve, so the clock ends a look that takes this many times too long.
    pub const PATIENCE: f64 = 20.0;
    pub const LEAST_PATIENCE: Duration = Duration::from_millis(300);

    /// A search for a few presses has at most this share of the time of the route that it comes before.
    pub const SHARE_OF_A_LONG_ROUTE: f64 = 0.2;
    /// It has a glance at first. Then it has the first share of the time that is left, up to this long, or the second
    /// share if that is more.
    pub const GLANCE_FOR_FEW_PRESSES: f64 = 5e6;
    pub const SHARES_FOR_FEW_PRESSES: [f64; 2] = [0.8, 0.05];
    pub const LONG_LOOK_FOR_FEW_PRESSES: f64 = 8e8;
    /// Where the route is refused, it has only this long.
    pub const LOOK_BEFORE_A_REFUSAL: f64 = 3e8;

    /// A search whose estimate is within this many times the time limit is tried, since pruning often does better.
    pub const WORTH_TRYING: f64 = 4.0;
    /// Branch and bound goes alone unless it takes longer than this, or this many times longer than the subsets.
    pub const LONGEST_ALONE: f64 = 6e10;
    pub const GAIN_TO_LEAVE_BRANCHING: f64 = 1e3;
    /// The local search begins with up to this many rounds, within this time. A round is like so many short walks.
    pub const FIRST_ROUNDS: usize = 200;
    pub const FIRST_ROUNDS_NANOS: f64 = 1e7;
    pub const WALKS_IN_A_ROUND: usize = 64;
    /// A search by the structure of the patterns leaves the rest of the time for finding a better solution.
    pub const SHARE_OF_A_STRUCTURE: f64 = 0.8;
    /// One that takes no longer than this comes before any branching.
    pub const QUICK_STRUCTURE: f64 = 5e8;
    /// A brief try at branching takes this share of the time that is left, and at most this long.
    pub const SHARE_OF_A_BRIEF_TRY: f64 = 0.02;
    pub const BRIEF_TRY: Duration = Duration::from_secs(1);
    /// The shares for the symmetric solutions, where a proof may follow and where none can; and for that proof.
    pub const SHARE_BEFORE_ORBITS: f64 = 0.05;
    pub const SHARE_WITHOUT_ORBITS: f64 = 0.5;
    pub const SHARE_OF_ORBITS: f64 = 0.9;
    /// Branching leaves the rest of its time for raising the bound, and for planning it may take this share.
    pub const SHARE_OF_BRANCHING: f64 = 0.85;
    pub const SHARE_OF_PLANNING: f64 = 0.7;
    /// The bound rises towards the best cost in steps of about this share of the way.
    pub const BOUND_STEPS: usize = 32;
    /// Counting solutions by subsets leaves the rest of the time for branching, in case it fails.
    pub const SHARE_TO_COUNT_BY_SUBSETS: f64 = 0.8;
    /// A coset gets its first bound even past the deadline, unless its group has more moves than this.
    pub const MOST_MOVES_WHEN_LATE: usize = 50_000;
    pub const MOST_MOVES_IN_SUBSETS: usize = 50_000;

    /// A turn of the first round, and how many times longer and wider each round is than the last.
    pub const FIRST_TURN: Duration = Duration::from_millis(10);
    pub const GROWTH: u32 = 3;
    /// The last round is cut to fit, so that each search still has its turn, of at least this long.
    pub const TURNS_IN_A_ROUND: u32 = 4;
    pub const SHORTEST_TURN: Duration = Duration::from_micros(100);
    /// The first beam looks at about this many moves at each step, so that a large board soon has some solution.
    pub const FIRST_BEAM_MOVES: usize = 800;
    pub const WIDEST_FIRST_BEAM: usize = 8;
    /// A* may hold this many positions for each that the beam holds at one step.
    pub const POSITIONS_FOR_A_WIDTH: usize = 256;
}

/// The sizes of the search of a rule that is not additive.
pub(crate) mod steered {
    /// What planning keeps for each cell: its orbit, its group, its place in two orders, and whether a table sees it.
    pub const BYTES_PER_CELL: f64 = 80.0;
    /// Those of the first round: a table, the perimeter, the beam and A*. They shrink with `Thresholds::perimeter`.
    pub const FIRST_ENTRIES: f64 = 4096.0;
    pub const FIRST_PERIMETER: f64 = 512.0;
    pub const FIRST_WIDTH: f64 = 8.0;
    pub const FIRST_NODES: f64 = 2048.0;
    pub const USUAL_PERIMETER: f64 = 32_768.0;
    pub const GROWTH: f64 = 2.5;
    /// The tables and the perimeter are made afresh after so many rounds, and so many times in all.
    pub const ROUNDS_WITH_A_GUIDE: u32 = 2;
    pub const GUIDES: usize = 8;
    /// By then every part has long filled its memory, and the beam has broken its ties in many ways.
    pub const MOST_ROUNDS: u32 = 200;
    /// A solution matters more than a bound, so A* gets so many times fewer nodes until there is one.
    pub const SLOWER_WITHOUT_A_SOLUTION: f64 = 4.0;
    /// The memory is divided by these. Smaller tables and perimeters are kept too.
    pub const SHARE_OF_TABLES: usize = 6;
    pub const SHARE_OF_THE_PERIMETER: usize = 10;
    pub const SHARE_OF_A_SEARCH: usize = 3;
    pub const SHARE_OF_STEPS: usize = 8;
    /// The share of the time that is left which a perimeter may take.
    pub const PERIMETER_TIME: f64 = 0.25;
    /// A beam leaves itself room for this many steps.
    pub const USUAL_DEPTH: usize = 300;
}

pub(crate) mod trellis {
    /// Finding an order of the moves, for each cell that one changes.
    pub const PLAN_PER_HIT: f64 = 100.0;
    pub const PLAN_BYTES_PER_HIT: f64 = 50.0;
    /// One entry of the table for one amount of one move, and setting that pass up.
    pub const ENTRY: f64 = 0.5;
    pub const PER_MOVE: f64 = 2000.0;
    /// The way back, for each move.
    pub const BACK_PER_MOVE: f64 = 5000.0;
}

pub(crate) mod forest {
    /// Making the bags, for each cell that a move changes.
    pub const PLAN_PER_HIT: f64 = 1500.0;
    pub const PLAN_BYTES_PER_HIT: f64 = 320.0;
    /// One join of two bags, and what each pair of their entries adds to it.
    pub const JOIN: f64 = 800.0;
    pub const PAIR: f64 = 25.0;
    pub const BYTES_PER_JOIN: f64 = 200.0;
}

pub(crate) mod table {
    /// One entry by move, and what each move adds to it.
    pub const BY_MOVE: f64 = 1.0;
    pub const BY_MOVE_PER_MOVE: f64 = 0.07;
    /// One entry by depth, with two states, before its lookups.
    pub const BY_DEPTH: f64 = 10.0;
    /// What filling by cost adds to an entry and to each of its moves, and the bytes for its distance and its bucket.
    pub const BY_COST: f64 = 25.0;
    pub const BY_COST_PER_MOVE: f64 = 6.0;
    pub const BY_COST_BYTES: f64 = 6.0;
    /// Looking up one predecessor, in a table that fits in cache and in one that does not.
    pub const NEAR_LOOKUP: f64 = 1.0;
    pub const FAR_LOOKUP: f64 = 1.5;
    pub const ENTRIES_IN_CACHE: u64 = 1 << 24;
    /// With more states: turning one digit of an entry back into cells, and what each cell adds to that.
    pub const DIGIT: f64 = 10.0;
    pub const DIGIT_PER_CELL: f64 = 1.0 / 32.0;
    /// With more states: undoing one move, and what each cell that it changes adds to that.
    pub const UNDO: f64 = 3.0;
    pub const UNDO_PER_HIT: f64 = 1.0;
    /// Where the moves have cases: one predecessor within a block.
    pub const BLOCK_EDGE: f64 = 1.6;
    /// One predecessor by the machine, what each slot and a table beyond the cache add to it, and trying one move.
    pub const STEP: f64 = 14.0;
    pub const STEP_PER_SLOT: f64 = 0.8;
    pub const FAR_STEP: f64 = 8.0;
    pub const STEP_PER_MOVE: f64 = 2.5;
    /// Looking one position up, and turning one entry back into its position.
    pub const LOCATE: f64 = 200.0;
    pub const DECODE: f64 = 100.0;
}

pub(crate) mod bits {
    /// The most entries in a tile. Longer ones need fewer links, but their masks take longer to make.
    pub const LONGEST_TILE: usize = 1 << 16;
    /// Starting at all, and for each move its copy and at least a short mask.
    pub const SETTING_UP: f64 = 2e5;
    pub const SETTING_UP_PER_MOVE: f64 = 2e4;
    pub const BYTES_PER_MOVE: f64 = 2000.0;
    /// Making the masks of one case, for each entry of a tile.
    pub const MASK_PER_ENTRY: f64 = 2.0;
    /// Asking whether a tile makes a case, and linking it to another.
    pub const TRYING_A_CASE: f64 = 10.0;
    pub const LINK: f64 = 80.0;
    /// The rounds that a tile takes part in, for each step that the digits can make together.
    pub const ROUNDS_PER_STEP: f64 = 1.0;
    /// One block in one round, and each pass over it, where a bitmap fits in the cache and where it does not.
    pub const BLOCK: f64 = 15.0;
    pub const NEAR_PASS: f64 = 5.0;
    pub const FAR_PASS: f64 = 10.0;
    pub const BYTES_IN_CACHE: f64 = 8e6;
    pub const BYTES_PER_TILE: f64 = 32.0;
    pub const KEEPING_A_DISTANCE: f64 = 1.8;
}

pub(crate) mod sweep {
    /// No sweep spends less on a position.
    pub const LEAST_PER_POSITION: f64 = 0.06;
    /// One pass over one vector of distances, with two states and with more.
    pub const BIT_PASS: f64 = 0.45;
    pub const CYCLE_PASS: f64 = 1.0;
    /// Counting one vector of distances, where they span less than `NARROW_SPAN` and where they do not.
    pub const NARROW_COUNT: f64 = 4.0;
    pub const WIDE_COUNT: f64 = 25.0;
    pub const NARROW_SPAN: usize = 64;
    /// A longer block is this many times slower, as it has left the cache.
    pub const BLOCK_IN_CACHE: f64 = 16_384.0;
    pub const OUT_OF_CACHE: f64 = 1.5;
    /// Setting up one member of a block for a task, for each move.
    pub const START_PER_MOVE: f64 = 2.0;
    /// Laying out one member of a block, and what each pass adds to that.
    pub const LAYOUT: f64 = 40.0;
    pub const LAYOUT_PER_PASS: f64 = 8.0;
}

pub(crate) mod heads {
    /// Refining the colours once, for each move and each entry of the graph's words.
    pub const REFINING_PER_ENTRY: f64 = 25.0;
    /// What an orbit takes besides its form.
    pub const BYTES_PER_ORBIT: f64 = 200.0;
    /// One step of the walk to a setting's lightest equivalents.
    pub const LEADER_STEP: f64 = 2.5;
}

pub(crate) mod balances {
    /// Making one choice of balances, and setting its sweep up.
    pub const CHOICE: f64 = 500.0;
    /// Filling and counting one vector of distances, and one pass over it.
    pub const COUNT: f64 = 5.0;
    pub const PASS: f64 = 0.5;
    /// Listing one automorphism, and the share of the count without them that this may take.
    pub const AUTOMORPHISM: f64 = 3e4;
    pub const SHARE_FOR_SYMMETRY: f64 = 0.1;
    /// A task should take about this long.
    pub const TASK: f64 = 2e5;
}

pub(crate) mod classes {
    /// One node with slack in bytes, and what each 32 patterns add to it.
    pub const SMALL_NODE: f64 = 18.0;
    pub const SMALL_NODE_PER_VECTOR: f64 = 1.0;
    /// The same with wider slack and big counts, which also pay for multiplying.
    pub const LARGE_NODE: f64 = 60.0;
    pub const LARGE_NODE_PER_VECTOR: f64 = 3.0;
    pub const LARGE_NODE_PER_SQUARE_WORD: f64 = 0.25;
    /// Finishing one of the sums, before its multiplications.
    pub const SUM: f64 = 200.0;
    /// Following one sampled node while estimating, and what each pattern adds to that.
    pub const SAMPLE_NODE: f64 = 50.0;
    pub const SAMPLE_NODE_PER_PATTERN: f64 = 0.25;
}

pub(crate) mod bounds {
    /// What one bounded analysis spends on climbing to a hard position.
    pub const CLIMBING: f64 = 2e8;
    /// Trying one more press, and what each goal adds to that before its walk.
    pub const TRY: f64 = 100.0;
    pub const TRY_PER_GOAL: f64 = 50.0;
    /// What a bounded analysis spends on the groups that are cheap to count exactly.
    pub const CHEAP_COUNTS: f64 = 5e7;
    /// It also solves this many random positions, and then neighbours of the hardest, up to this many in all. That may
    /// take this share of its time.
    pub const SAMPLES: usize = 4;
    pub const MOST_SOLVED: usize = 32;
    pub const SHARE_FOR_SAMPLES: f64 = 0.15;
    /// The neighbours are solved only within this time.
    pub const FURTHER_SAMPLES: f64 = 1e9;
}
