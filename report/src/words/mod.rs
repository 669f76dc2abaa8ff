//! The phrases that every format for people shares. None names a flag, a key or a button.

mod analysis;
mod answer;
mod numbers;
mod proof;
mod risk;
mod rule;
mod steps;

pub use analysis::*;
pub use answer::*;
pub use numbers::*;
pub use proof::*;
pub use risk::*;
pub use rule::*;
pub use steps::*;
