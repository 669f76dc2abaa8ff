//! Rows of different lengths in one allocation.

/// A large board has a million short rows, and a vector for each would take several times the memory.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Jagged<T> {
    items: Vec<T>,
    /// Where each row ends among the items.
    ends: Vec<u32>,
}

impl<T> Default for Jagged<T> {
    fn default() -> Self {
        Self { items: Vec::new(), ends: Vec::new() }
    }
}

impl<T: Ord> Jagged<T> {
    pub fn push_sorted(&mut self, row: impl IntoIterator<Item = T>) {
        let start = self.items.len();
        self.items.extend(row);
        self.items[start..].sort_unstable();
        self.ends.push(self.items.len() as u32);
    }

    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    /// The number of items in all the rows together.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[T] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.items[start as usize..self.ends[index] as usize]
    }
}
