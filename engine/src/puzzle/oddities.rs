//! What is legal in a rule, but perhaps not meant.

use rustc_hash::FxHashMap;

use super::Puzzle;
use crate::wiring::{Ends, Slide};

impl Puzzle {
    /// What is legal but perhaps not meant, as sentences: empty moves, equal moves and fixed cells.
    ///
    /// ```
    /// # use flipwise_engine::*;
    /// let puzzle = Rule::cells(["a", "b"]).with_move(Move::new(["a"])).compile()?;
    /// assert_eq!(puzzle.oddities(), ["no move changes cell b"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn oddities(&self) -> Vec<String> {
        let wiring = self.wiring();
        let mut found = Vec::new();
        let mut first_with_meaning = FxHashMap::default();
        let mut is_changed = vec![false; wiring.cells()];
        for dial in 0..wiring.dials() {
            let (hits, slides, guards) = (wiring.matrix.hits(dial), wiring.slides(dial), wiring.guards(dial));
            let index = wiring.numbering.moves_of(dial).start;
            for hit in hits {
                is_changed[hit.cell()] = true;
            }
            let lines = wiring.matrix.lines.of_move(dial);
            let meaning = (hits, lines, slides, guards, wiring.numbering.turn(dial) as u8);
            let first = *first_with_meaning.entry(meaning).or_insert(index);
            let is_too_far = |slide: &&Slide| slide.step.unsigned_abs() >= wiring.sizes().of(slide.cell as usize);
            if let Some(slide) = slides.iter().find(is_too_far) {
                let (name, cell) = (self.move_name(index), self.board().cell_name(slide.cell as usize));
                found.push(format!("move {name} is never allowed: it always pushes cell {cell} past an end"));
            } else if hits.is_empty() && lines.is_empty() {
                found.push(format!("move {} changes nothing", self.move_name(index)));
            } else if first != index {
                found.push(format!("moves {} and {} are equal", self.move_name(first), self.move_name(index)));
            }
            // Guards are sorted and distinct, so two on one cell are neighbours, and contradict each other.
            if let Some(pair) = guards.windows(2).find(|pair| pair[0].cell == pair[1].cell) {
                let (name, cell) = (self.move_name(index), self.board().cell_name(pair[0].cell as usize));
                found.push(format!("move {name} is never allowed: it needs cell {cell} both lit and unlit"));
            }
        }
        for line in 0..wiring.matrix.lines.len() {
            wiring.matrix.lines.cells(line).iter().for_each(|&cell| is_changed[cell as usize] = true);
        }
        for cell in (0..wiring.cells()).filter(|&cell| !is_changed[cell]) {
            found.push(format!("no move changes cell {}", self.board().cell_name(cell)));
        }
        if wiring.ends == Ends::Stop && wiring.numbering.is_forward_only() {
            found.push("the ends stop, but no move turns back; sliders usually have `turn = \"both\"`".into());
        }
        if wiring.goals.iter().any(|goal| goal.free_cells().count() == wiring.cells()) {
            found.push("a goal leaves every cell free, so there is nothing to solve".into());
        }
        found
    }
}
