//! How many states each cell has.

use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::limits;
use crate::vector::Vector;

/// The number of states of each cell. A position is a [`Vector`] modulo the largest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sizes {
    pub largest: u32,
    pub cells: usize,
    /// `None` if all the cells are alike.
    mixed: Option<Arc<[u32]>>,
}

impl Sizes {
    pub fn uniform(states: u32, cells: usize) -> Self {
        Self { largest: states, cells, mixed: None }
    }

    /// There must be at least one cell.
    pub fn new(each: Vec<u32>) -> Self {
        let largest = each.iter().copied().max().expect("there is a cell");
        let is_mixed = each.iter().any(|&size| size != largest);
        Self { largest, cells: each.len(), mixed: is_mixed.then(|| each.into()) }
    }

    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.mixed.is_none()
    }

    #[inline]
    pub fn of(&self, cell: usize) -> u32 {
        self.mixed.as_ref().map_or(self.largest, |each| each[cell])
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.cells).map(|cell| self.of(cell))
    }

    pub fn smallest(&self) -> u32 {
        self.iter().min().unwrap_or(self.largest)
    }

    pub fn position(&self, state_of: impl FnMut(usize) -> u32) -> Vector {
        Vector::from_fn(self.largest, self.cells, state_of)
    }

    /// Each cell in its own last state.
    pub fn last_states(&self) -> Vector {
        self.position(|cell| self.of(cell) - 1)
    }

    /// The first cell whose state in `position` is one that only a larger cell has.
    #[inline]
    pub fn first_misfit(&self, position: &Vector) -> Option<usize> {
        let each = self.mixed.as_ref()?;
        (0..self.cells).find(|&cell| position.get(cell) >= each[cell])
    }

    /// Adds `step` to one cell, which wraps round at its own size.
    #[inline]
    pub fn advance(&self, position: &mut Vector, cell: usize, step: u32) {
        match &self.mixed {
            None => position.add_at(cell, step),
            Some(each) => position.set(cell, (position.get(cell) + step) % each[cell]),
        }
    }

    /// Adds `times` the `steps`, which may be negative.
    #[inline]
    pub fn add(&self, position: &mut Vector, steps: &Vector, times: i32) {
        if self.is_uniform() {
            return position.add_scaled(steps, times.rem_euclid(self.largest as i32) as u32);
        }
        for cell in steps.support() {
            let times = times.rem_euclid(self.of(cell) as i32) as u32;
            self.advance(position, cell, steps.get(cell) * times);
        }
    }

    /// Sets `cells` to the digits of `number`, with the first cell's lowest.
    pub fn with_digits(&self, mut position: Vector, cells: impl Iterator<Item = usize>, mut number: u64) -> Vector {
        for cell in cells {
            position.set(cell, (number % u64::from(self.of(cell))) as u32);
            number /= u64::from(self.of(cell));
        }
        position
    }

    /// The position whose states are the digits of `number`.
    pub fn position_numbered(&self, number: u64) -> Vector {
        self.with_digits(Vector::zero(self.largest, self.cells), 0..self.cells, number)
    }

    /// The reverse of that, where the positions are few enough to be numbered.
    pub fn number_of(&self, position: &Vector) -> usize {
        (0..self.cells).rev().fold(0, |number, cell| number * self.of(cell) as usize + position.get(cell) as usize)
    }

    /// How many ways there are to set these cells.
    pub fn settings_of(&self, cells: impl IntoIterator<Item = usize>) -> BigUint {
        let mut cells_by_size = [0u32; *limits::STATES.end() + 1];
        for cell in cells {
            cells_by_size[self.of(cell) as usize] += 1;
        }
        let present = (0u32..).zip(cells_by_size).filter(|&(_, cells)| cells > 0);
        present.map(|(size, cells)| BigUint::from(size).pow(cells)).product()
    }

    pub fn positions(&self) -> BigUint {
        self.settings_of(0..self.cells)
    }

    /// The least common multiple, if a [`Vector`] can have it as its modulus.
    pub fn common_modulus(&self) -> Option<u32> {
        let Some(each) = &self.mixed else { return Some(self.largest) };
        let is_modulus = |multiple: &u32| limits::STATES.contains(&(*multiple as usize));
        each.iter().try_fold(1, |multiple: u32, size| Some(multiple.lcm(size)).filter(is_modulus))
    }

    /// For each prime that divides some size, its highest power that does. Their product is the least common multiple.
    pub fn prime_powers(&self) -> Vec<u32> {
        let mut sizes: Vec<u32> = self.iter().collect();
        sizes.sort_unstable();
        sizes.dedup();
        let mut powers = Vec::new();
        for prime in (2..=self.largest).filter(|&number| is_prime(number)) {
            let mut power = 1;
            while sizes.iter().any(|&size| size.is_multiple_of(power * prime)) {
                power *= prime;
            }
            powers.extend((power > 1).then_some(power));
        }
        powers
    }
}

pub(crate) fn is_prime(number: u32) -> bool {
    number > 1 && (2..number).all(|divisor| !number.is_multiple_of(divisor))
}
