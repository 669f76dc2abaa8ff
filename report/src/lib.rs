//! What every front end of flipwise says and draws. It has no I/O, and builds for the browser.
//!
//! This crate serves flipwise's own front ends, and changes with them. Other programs should use `flipwise-engine`,
//! whose API is stable.

#![allow(missing_docs, reason = "the crate is internal, and the manual describes the fields of its records")]

// Each group of modules imports only from those above it.
pub mod buttons;
pub mod catalogue;
pub mod printable;
pub mod remedy;
pub mod risks;
pub mod sketch;

pub mod failure;
mod key;
pub mod move_kinds;

pub mod analysing;
pub mod dealing;
pub mod request;
pub mod tray;

pub mod words;

pub mod exporting;
pub mod marks;
pub mod picture;
pub mod searching;
pub mod snapshot;
pub mod source;
pub mod summary;

pub mod fitting;
mod histogram;
pub mod markdown;
pub mod proofs;

pub mod scene;
pub mod solving;

pub mod drawing;
pub mod learning;
pub mod typed_moves;
pub mod walkthrough;

pub mod html;
pub mod pack;
pub mod seeing;

pub mod campaign;
pub mod records;
pub mod review;
pub mod script;
#[cfg(any(feature = "worksheet", test))]
pub mod worksheet;

pub mod columns;
#[cfg(any(feature = "embedding", test))]
pub mod embedding;
pub mod session;
