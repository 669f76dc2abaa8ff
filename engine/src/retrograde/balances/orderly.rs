//! Orderly generation: makes a choice for each class in turn, and refuses one that an automorphism makes smaller.
//!
//! What is left is the first of each orbit, in dictionary order.

use crate::symmetry::Swap;

pub(super) struct Orderly<'a> {
    automorphisms: &'a [Swap],
    choices: Vec<usize>,
    /// Before each class and after the last: the automorphisms that may yet give something smaller.
    undecided: Vec<Vec<Undecided>>,
}

#[derive(Clone, Copy)]
struct Undecided {
    automorphism: u32,
    /// Its image agrees with the choices before this class.
    agrees_before: u8,
    /// Comparing at that class has to wait for the choice at this one.
    waits_for: u8,
}

impl<'a> Orderly<'a> {
    /// The automorphisms must be a whole group.
    pub fn new(automorphisms: &'a [Swap]) -> Self {
        let classes = automorphisms[0].len();
        let mut undecided = vec![Vec::new(); classes + 1];
        let fresh = |automorphism| Undecided { automorphism, agrees_before: 0, waits_for: 0 };
        undecided[0].extend((0..automorphisms.len() as u32).map(fresh));
        Self { automorphisms, choices: vec![0; classes], undecided }
    }

    /// Makes the choice at a class, given those before it. Returns whether they can begin the first of an orbit.
    pub fn choose(&mut self, class: usize, choice: usize) -> bool {
        self.choices[class] = choice;
        let [before, after] = self.undecided.get_disjoint_mut([class, class + 1]).expect("they differ");
        after.clear();
        'automorphisms: for &(mut each) in before.iter() {
            let images = &self.automorphisms[each.automorphism as usize];
            while usize::from(each.waits_for) <= class {
                let at = usize::from(each.agrees_before);
                match images.get(at).map(|&image| image as usize) {
                    None => break,
                    Some(image) if image.max(at) > class => each.waits_for = image.max(at) as u8,
                    Some(image) if self.choices[image] < self.choices[at] => return false,
                    Some(image) if self.choices[image] > self.choices[at] => continue 'automorphisms,
                    Some(_) => each.agrees_before += 1,
                }
            }
            after.push(each);
        }
        true
    }

    pub fn choices(&self) -> &[usize] {
        &self.choices
    }

    /// Once every choice is made, the automorphisms that are left are those that keep them.
    pub fn orbit_len(&self) -> usize {
        self.automorphisms.len() / self.undecided[self.choices.len()].len()
    }
}
