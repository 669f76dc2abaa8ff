//! One module for each output format.

pub mod csv;
pub mod image;
pub mod json;
pub mod matrix_market;
pub mod text;
