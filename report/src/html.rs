//! One self-contained page of analyses.

use std::io::{self, Write};

use askama::Template;

use crate::analysing::{Analysed, Analysing, MOST_DRAWN};
use crate::drawing::Drawing;
use crate::histogram::Histogram;
use crate::marks::Marks;
use crate::move_kinds::{self, MoveKind};
use crate::picture::Picture;
use crate::printable::printable;
use crate::remedy::Wording;
use crate::summary::{self, Bar, Field, SizeGrid};
use crate::words;

const MOST_MOVES: usize = 4;
const CELL_PIXELS: f32 = 26.0;
const MOST_PIXELS: f32 = 225.0;

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    tally: String,
    headings: Vec<&'static str>,
    rows: Vec<Vec<Field>>,
    grids: Vec<SizeGrid>,
    sections: Vec<Section>,
}

#[derive(Default)]
struct Section {
    title: String,
    status: &'static str,
    about: String,
    remark: Option<String>,
    figures: Vec<(&'static str, String)>,
    histogram: Option<Histogram>,
    bars: Vec<Bar>,
    galleries: Vec<Gallery>,
}

struct Gallery {
    heading: String,
    figures: Vec<Figure>,
}

struct Figure {
    image: Option<Drawing>,
    caption: String,
    /// Whether the caption is a position or moves, for pasting.
    is_code: bool,
}

pub fn report(output: &mut impl Write, items: &[Analysing], wording: &dyn Wording) -> io::Result<()> {
    let mut page = Page {
        tally: summary::tally(items),
        headings: summary::headings(items),
        rows: summary::rows(items).collect(),
        grids: summary::size_grids(items),
        sections: items.iter().map(|item| section(item, wording)).collect(),
    };
    let galleries = page.sections.iter_mut().flat_map(|section| &mut section.galleries);
    for (figure, number) in galleries.flat_map(|gallery| &mut gallery.figures).zip(0..) {
        figure.image = figure.image.take().map(|image| image.inline(number, CELL_PIXELS, MOST_PIXELS));
    }
    page.write_into(output)
}

fn section(item: &Analysing, wording: &dyn Wording) -> Section {
    let title = item.puzzle.as_ref().map_or_else(|| printable(&item.file).into(), words::title);
    let section = Section { title, status: item.status_word(), ..Section::default() };
    let done = match &item.outcome {
        Ok(done) => done,
        Err(failure) => return Section { remark: Some(printable(&failure.in_words(wording)).into()), ..section },
    };
    let (analysis, puzzle) = (&done.analysis, &done.puzzle);
    Section {
        about: format!(
            "{} {}. Goal: {}.",
            printable(puzzle.about().unwrap_or("")),
            words::dimensions(puzzle),
            printable(&words::goals(puzzle))
        ),
        remark: words::missing_figures(done, wording),
        figures: words::figures(done),
        histogram: analysis.distribution.as_deref().map(Histogram::new),
        bars: analysis.distribution.as_deref().map(summary::bars).unwrap_or_default(),
        galleries: galleries(done).into_iter().filter(|gallery| !gallery.figures.is_empty()).collect(),
        ..section
    }
}

fn galleries(done: &Analysed) -> [Gallery; 3] {
    let (analysis, puzzle) = (&done.analysis, &done.puzzle);
    let a_move = |MoveKind { example: index, .. }| {
        let notes = words::handling(puzzle, index).into_iter().chain(words::conditions(puzzle, index));
        let needs: String = notes.map(|note| format!(", {note}")).collect();
        let caption = printable(&format!("{}{needs}", puzzle.move_name(index))).into_owned();
        Figure {
            image: Some(Drawing::new(&Picture::of_move(puzzle, index), &Marks::default(), &format!("Move {caption}"))),
            caption,
            is_code: false,
        }
    };
    let quiet = |presses: &Vec<u8>| match Picture::of_quiet_pattern(puzzle, presses) {
        Some(picture) => Figure {
            image: Some(Drawing::new(&picture, &Marks::default(), "Presses that change nothing")),
            caption: String::new(),
            is_code: false,
        },
        None => Figure { image: None, caption: printable(&words::presses(puzzle, presses)).into(), is_code: true },
    };
    let hardest =
        analysis.hardest.iter().filter(|_| puzzle.board().cell_count() <= MOST_DRAWN).map(|position| Figure {
            image: Some(Drawing::of_position(puzzle, position)),
            caption: if puzzle.board().cell_count() <= 120 {
                printable(&puzzle.format_position(position)).into()
            } else {
                String::new()
            },
            is_code: true,
        });
    [
        Gallery {
            heading: "What a move changes".into(),
            figures: move_kinds::of(puzzle).into_iter().take(MOST_MOVES).map(a_move).collect(),
        },
        Gallery { heading: words::hardest_heading(analysis, puzzle), figures: hardest.collect() },
        Gallery { heading: words::QUIET_HEADING.into(), figures: done.quiet_patterns.iter().map(quiet).collect() },
    ]
}
