//! The one elimination: the Howell form, which works for any modulus, prime or not.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_integer::Integer;
use rayon::prelude::*;

use crate::budget::{Monitor, SolveError};
use crate::vector::Vector;

/// One vector of a basis.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The column that this row is responsible for.
    pub pivot: usize,
    /// Its entry at the pivot divides the modulus.
    pub vector: Vector,
}

impl Row {
    /// The entry at the pivot.
    #[inline]
    pub fn lead(&self) -> u32 {
        self.vector.get(self.pivot)
    }

    /// How many multiples of the row differ at its pivot.
    #[inline]
    pub fn radix(&self) -> u32 {
        self.quotient(self.vector.modulus())
    }

    /// `value` divided by the lead, rounded down. Most leads are 1, and then no division is needed.
    #[inline]
    pub fn quotient(&self, value: u32) -> u32 {
        match self.lead() {
            1 => value,
            lead => value / lead,
        }
    }

    /// The multiple of the row that leaves the least possible entry at the pivot of `vector`.
    #[inline]
    fn clearing(&self, vector: &Vector) -> u32 {
        self.vector.modulus() - self.quotient(vector.get(self.pivot))
    }
}

/// How many vectors `rows` span, for estimates. It may be infinite.
pub(crate) fn rough_size(rows: &[Row]) -> f64 {
    rows.iter().map(|row| f64::from(row.radix())).product()
}

/// A basis in Howell form.
///
/// Each row is zero at the pivots of the rows before it, and `radix` times a row is a sum of later
/// rows. So every tail of the rows spans a subgroup, and each element of the span is one sum with
/// coefficients below the radices.
#[derive(Clone, Debug, Default)]
pub(crate) struct Echelon {
    pub rows: Vec<Row>,
}

impl Echelon {
    pub fn of(vectors: impl IntoIterator<Item = Vector>) -> Self {
        Self::with_at_most(usize::MAX, vectors).expect("no basis has that many rows")
    }

    /// The basis of what `vectors` span, or `None` as soon as it needs over `most_rows` rows.
    pub fn with_at_most(most_rows: usize, vectors: impl IntoIterator<Item = Vector>) -> Option<Self> {
        let mut elimination = Elimination::default();
        for vector in vectors {
            let no_trace = Vector::zero(vector.modulus(), 0);
            elimination.insert(Traced { value: vector, trace: no_trace });
            if elimination.by_pivot.len() > most_rows {
                return None;
            }
        }
        let mut echelon = elimination.into_span().basis;
        echelon.clear_above_pivots();
        Some(echelon)
    }

    /// Makes the rows as independent of each other as they can be, which reveals separate groups.
    fn clear_above_pivots(&mut self) {
        for upper in (0..self.rows.len()).rev() {
            let (above, below) = self.rows.split_at_mut(upper + 1);
            let vector = &mut above[upper].vector;
            for row in below {
                vector.add_scaled_from(row.pivot, &row.vector, row.clearing(vector));
            }
        }
    }

    pub fn vectors(&self) -> impl DoubleEndedIterator<Item = &Vector> {
        self.rows.iter().map(|row| &row.vector)
    }

    /// The span of these rows and `more`.
    pub fn extended(&self, more: impl IntoIterator<Item = Vector>) -> Self {
        Self::of(self.vectors().cloned().chain(more))
    }

    /// The *reduced* form of `vector`: the one member of its coset whose entry at each pivot is below the lead.
    #[inline]
    pub fn reduce(&self, mut vector: Vector) -> Vector {
        for row in &self.rows {
            vector.add_scaled(&row.vector, row.clearing(&vector));
        }
        vector
    }

    /// For each of `len` columns, how many values it takes among reduced vectors.
    pub fn free_values(&self, modulus: u32, len: usize) -> Vec<u32> {
        let mut values = vec![modulus; len];
        for row in &self.rows {
            values[row.pivot] = row.lead();
        }
        values
    }

    /// How many vectors the rows span.
    pub fn size(&self) -> BigUint {
        self.rows.iter().map(Row::radix).product()
    }

    pub fn rough_size(&self) -> f64 {
        rough_size(&self.rows)
    }

    /// Weights that give every row the sum zero, and that end at `column` with the least weight
    /// that allows. They are all zero if the rows can set that column freely. Pivots must ascend.
    pub fn annihilator(&self, modulus: u32, len: usize, column: usize) -> Vector {
        let before = self.rows.partition_point(|row| row.pivot < column);
        let own_row = self.rows.get(before).filter(|row| row.pivot == column);
        let mut weights = Vector::zero(modulus, len);
        weights.add_at(column, own_row.map_or(1, Row::radix));
        for row in self.rows[..before].iter().rev() {
            // The Howell property makes this division exact.
            let excess = row.vector.dot(&weights);
            weights.add_at(row.pivot, row.quotient((modulus - excess) % modulus));
        }
        weights
    }
}

/// A combination of the inputs of an elimination, and its coefficients.
struct Traced {
    value: Vector,
    trace: Vector,
}

impl Traced {
    fn times(&self, factor: u32) -> Self {
        Self { value: self.value.times(factor), trace: self.trace.times(factor) }
    }

    /// Leaves the remainder of dividing by `other` at `column`, which is where `other` starts.
    fn divide_at(&mut self, column: usize, other: &Self) {
        let entry = self.value.get(column);
        if entry != 0 {
            let factor = self.value.modulus() - entry / other.value.get(column);
            self.value.add_scaled_from(column, &other.value, factor);
            self.trace.add_scaled(&other.trace, factor);
        }
    }
}

#[derive(Default)]
pub(crate) struct Elimination {
    by_pivot: BTreeMap<usize, Traced>,
    relations: Vec<Vector>,
}

impl Elimination {
    /// Eliminates `inputs`, keeping track of how each row is made from them.
    pub fn run(inputs: Vec<Vector>, monitor: &Monitor) -> Result<Span, SolveError> {
        const BATCH: usize = 256;
        let count = inputs.len();
        let mut elimination = Self::default();
        // Taking the last input first makes each relation start at its own input, so they come out in echelon form.
        let mut inputs = inputs.into_iter().enumerate().rev().peekable();
        while inputs.peek().is_some() {
            monitor.check()?;
            let mut batch = Vec::with_capacity(BATCH);
            for (number, value) in inputs.by_ref().take(BATCH) {
                batch.push(Traced { trace: Vector::unit(value.modulus(), count, number), value });
            }
            if elimination.by_pivot.len() >= BATCH / 2 {
                elimination.divide_by_known_rows(&mut batch);
            }
            for row in batch {
                elimination.insert(row);
            }
        }
        Ok(elimination.into_span())
    }

    /// Does most of the work of inserting `batch`, on all threads. Each known row is fetched once for a whole chunk
    /// of the batch, which stays in cache.
    fn divide_by_known_rows(&self, batch: &mut [Traced]) {
        const CHUNK: usize = 32;
        batch.par_chunks_mut(CHUNK).for_each(|chunk| {
            for (&pivot, known) in &self.by_pivot {
                for row in chunk.iter_mut() {
                    row.divide_at(pivot, known);
                }
            }
        });
    }

    fn insert(&mut self, row: Traced) {
        let mut pending = vec![row];
        while let Some(mut row) = pending.pop() {
            let Some(column) = self.divide_until_stuck(&mut row) else {
                if !row.trace.is_zero() {
                    self.relations.push(row.trace);
                }
                continue;
            };
            let modulus = row.value.modulus();
            let row = row.times(normalising_unit(row.value.get(column), modulus));
            // The multiple that is zero at the pivot may not be zero later on. The Howell form needs it as a row too.
            let lead = row.value.get(column);
            if lead != 1 {
                pending.push(row.times(modulus / lead));
            }
            // The row has a smaller lead than any that it displaces, so that one can now be divided in its turn.
            pending.extend(self.by_pivot.insert(column, row));
        }
    }

    /// Clears `row` from the left with the known rows. Returns the first column that they cannot clear.
    fn divide_until_stuck(&self, row: &mut Traced) -> Option<usize> {
        let mut column = 0;
        loop {
            column = row.value.first_nonzero_from(column)?;
            let Some(known) = self.by_pivot.get(&column) else { return Some(column) };
            row.divide_at(column, known);
            if row.value.get(column) != 0 {
                return Some(column);
            }
        }
    }

    fn into_span(self) -> Span {
        let parts = |(pivot, row): (usize, Traced)| (Row { pivot, vector: row.value }, row.trace);
        let (rows, traces) = self.by_pivot.into_iter().map(parts).unzip();
        Span { basis: Echelon { rows }, traces, relations: self.relations }
    }
}

/// The unit that turns `value` into its greatest common divisor with the modulus.
pub(crate) fn normalising_unit(value: u32, modulus: u32) -> u32 {
    let divisor = value.gcd(&modulus);
    (1..modulus)
        .find(|unit| unit * value % modulus == divisor && unit.gcd(&modulus) == 1)
        .expect("every residue is a unit times a divisor of the modulus")
}

/// What some inputs span, and how to make any of it from them.
#[derive(Debug)]
pub(crate) struct Span {
    pub basis: Echelon,
    traces: Vec<Vector>,
    /// These generate the combinations of the inputs that sum to zero.
    pub relations: Vec<Vector>,
}

impl Span {
    /// Coefficients of the `inputs` that sum to `target`.
    pub fn express(&self, target: Vector, inputs: usize) -> Option<Vector> {
        let (coefficients, remainder) = self.divide(target, inputs);
        remainder.is_zero().then_some(coefficients)
    }

    /// Coefficients of the `inputs` for as much of `target` as they can make, and what is left.
    pub fn divide(&self, mut target: Vector, inputs: usize) -> (Vector, Vector) {
        let modulus = target.modulus();
        let mut coefficients = Vector::zero(modulus, inputs);
        for (row, trace) in self.basis.rows.iter().zip(&self.traces) {
            let times = row.quotient(target.get(row.pivot));
            target.add_scaled_from(row.pivot, &row.vector, modulus - times);
            coefficients.add_scaled(trace, times);
        }
        (coefficients, target)
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::random::Random;

    fn closure(zero: Vector, generators: &[Vector]) -> FxHashSet<Vector> {
        let mut seen = FxHashSet::from_iter([zero.clone()]);
        let mut pending = vec![zero];
        while let Some(vector) = pending.pop() {
            pending.extend(generators.iter().map(|g| vector.plus(g)).filter(|sum| seen.insert(sum.clone())));
        }
        seen
    }

    fn combine(inputs: &[Vector], coefficients: &Vector) -> Vector {
        let mut sum = inputs[0].times(0);
        inputs.iter().zip(coefficients.iter()).for_each(|(input, times)| sum.add_scaled(input, times));
        sum
    }

    #[test]
    fn the_form_spans_what_the_inputs_span_for_every_modulus() {
        let mut random = Random::new(3);
        for modulus in [2, 3, 4, 6, 8, 9, 12, 16, 30].repeat(30) {
            let (len, count) = (1 + random.below(3), 1 + random.below(4));
            let sometimes_even = |_| random.vector(modulus, len).times([1, 2, 3, 4][random.below(4)]);
            let inputs: Vec<_> = (0..count).map(sometimes_even).collect();
            let all = closure(Vector::zero(modulus, len), &inputs);
            let span = Elimination::run(inputs.clone(), &Monitor::default()).unwrap();

            assert_eq!(span.basis.size(), all.len().into());
            let relations = Echelon::of(span.relations.clone());
            assert_eq!(relations.size() * all.len(), BigUint::from(modulus).pow(count as u32));
            assert!(relations.vectors().all(|relation| combine(&inputs, relation).is_zero()));
            for _ in 0..20 {
                let target = random.vector(modulus, len);
                match span.express(target.clone(), count) {
                    Some(coefficients) => assert_eq!(combine(&inputs, &coefficients), target),
                    None => {
                        let column = span.basis.reduce(target.clone()).first_nonzero_from(0).unwrap();
                        let weights = span.basis.annihilator(modulus, len, column);
                        assert!(inputs.iter().all(|input| input.dot(&weights) == 0));
                        assert_ne!(target.dot(&weights), 0);
                    }
                }
            }
        }
    }

    #[test]
    fn batches_agree_with_one_row_at_a_time() {
        let mut random = Random::new(4);
        for modulus in [2, 12] {
            let inputs: Vec<_> = (0..300).map(|at| random.vector(modulus, 310).times(1 + at % 4)).collect();
            let span = Elimination::run(inputs.clone(), &Monitor::default()).unwrap();
            assert_eq!(span.basis.size(), Echelon::of(inputs.clone()).size());
            let target = combine(&inputs, &random.vector(modulus, 300));
            assert_eq!(combine(&inputs, &span.express(target.clone(), 300).unwrap()), target);
        }
    }
}
