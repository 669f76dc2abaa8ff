//! Reads the values of options: ranges, shards, times and places in a picture.

use std::ops::RangeInclusive;
use std::time::Duration;

use flipwise_engine::{Shard, Size};
use flipwise_report::request::SizeChoice;

/// One number, or all from one to another.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub least: usize,
    pub most: usize,
}

impl Span {
    pub fn is_range(self) -> bool {
        self.least != self.most
    }
}

fn side(text: &str) -> Option<usize> {
    text.trim().parse().ok().filter(|&side| side > 0)
}

pub fn sides(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = side(first).zip(side(last.trim_start_matches('='))).map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or("expected A..B with 1 ≤ A ≤ B, such as 2..8")
}

pub fn span(text: &str) -> Result<Span, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let ends = least.trim().parse().ok().zip(most.trim_start_matches('=').trim().parse().ok());
    let span = ends.map(|(least, most)| Span { least, most }).filter(|span| span.least <= span.most);
    span.ok_or("expected a number, or A..B with A ≤ B, such as 3..15")
}

pub fn chances(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    // A share is read as a number with an exponent, since dividing by 100 might round it.
    let chance =
        |text: &str| text.trim().replace('%', "e-2").parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let range = chance(least).zip(chance(most.trim_start_matches('='))).map(|(least, most)| least..=most);
    range.filter(|range| !range.is_empty()).ok_or("expected A..B with 0 ≤ A ≤ B ≤ 1, such as 0.1..0.5 or 10%..50%")
}

pub fn shard(text: &str) -> Result<Shard, &'static str> {
    let numbers =
        text.split_once('/').and_then(|(number, shards)| number.trim().parse().ok().zip(shards.trim().parse().ok()));
    numbers.and_then(|(number, shards)| Shard::new(number, shards)).ok_or("expected I/N with 1 ≤ I ≤ N, such as 3/8")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse::<f64>().ok().filter(|&seconds| seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn size(text: &str) -> Result<Size, &'static str> {
    match text.parse() {
        Ok(SizeChoice::Fixed(size)) => Ok(size),
        _ => Err("expected ROWSxCOLUMNS, such as 5x7"),
    }
}

pub fn corners(text: &str) -> Result<[[f64; 2]; 4], &'static str> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let words = text.split(|c: char| c.is_whitespace() || ",;()[]".contains(c)).filter(|word| !word.is_empty());
    let numbers: Option<Vec<f64>> = words.map(number).collect();
    match numbers.as_deref().map(<[f64]>::as_chunks) {
        Some((&[first, second, third, fourth], [])) => Ok([first, second, third, fourth]),
        _ => Err("expected four pixels, clockwise from the top left, such as \"10,10 90,10 90,90 10,90\""),
    }
}
