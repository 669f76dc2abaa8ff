//! A picture on its scene, as SVG. The template escapes all text.

mod badge;
mod dense;

use std::hash::{DefaultHasher, Hash, Hasher};

use askama::Template;
use flipwise_engine::{Answer, Position, Puzzle};

use crate::failure::{Failure, Result};
use crate::marks::{Marks, Target};
use crate::picture::Picture;
use crate::printable::printable;
use crate::scene::palette::DARK;
use crate::scene::shapes::{self, Paint, Point, Shape, rounded};
use crate::scene::{PITCH, Scene, mirrors, tokens};
use crate::sketch::Change;
use crate::{proofs, tray, words};

pub use badge::Badge;

/// A grid with a longer side, or a board of more named cells, is drawn as plain squares.
const LONGEST_SIDE: usize = 64;
const MOST_NAMED: usize = 1024;

const CAPTION_SIZE: f32 = 24.0;
const MOST_CAPTION_LINES: usize = 40;

#[derive(Template)]
#[template(path = "drawing.svg", escape = "html")]
pub struct Drawing {
    /// It keeps the names of its parts apart from those of other drawings on a page.
    id: String,
    description: String,
    corner: Point,
    size: Point,
    /// How wide it is shown, in CSS pixels.
    shown_width: f32,
    /// Whether it is a file of its own.
    stands_alone: bool,
    has_background: bool,
    is_dense: bool,
    /// Each different face once, and where each is used.
    faces: Vec<Vec<Shape>>,
    uses: Vec<(usize, Point)>,
    backdrop: Vec<Shape>,
}

pub fn is_dense(picture: &Picture) -> bool {
    let longest = picture.rows.len().max(picture.columns.len());
    longest > if picture.puzzle.board().is_grid() { LONGEST_SIDE } else { MOST_NAMED }
}

impl Drawing {
    fn empty(description: &str) -> Self {
        Self {
            id: "f".into(),
            description: printable(description).into(),
            corner: [0.0; 2],
            size: [0.0; 2],
            shown_width: 0.0,
            stands_alone: false,
            has_background: false,
            is_dense: false,
            faces: Vec::new(),
            uses: Vec::new(),
            backdrop: Vec::new(),
        }
    }

    /// Only the marks, to be laid over a picture of this size. `centres` has each cell's pixel, and they are `pitch` apart.
    pub fn overlay(puzzle: &Puzzle, marks: &Marks, centres: &[Point], pitch: f32, size: Point) -> Self {
        let (scene, scale) = (Scene::new(puzzle), PITCH / pitch);
        let mut drawing =
            Self { stands_alone: true, size: size.map(|side| side * scale), shown_width: size[0], ..Self::empty("") };
        for (cell, centre) in centres.iter().enumerate() {
            if let Some(badge) = Badge::new(puzzle, marks.on(Target::Cell(cell))) {
                drawing.place(badge.on_picture(&scene), centre.map(|along| along * scale));
            }
        }
        drawing
    }

    pub fn new(picture: &Picture, marks: &Marks, description: &str) -> Self {
        let mut drawing = Self { is_dense: is_dense(picture), ..Self::empty(description) };
        if drawing.is_dense {
            let (size, areas) = dense::draw(picture);
            (drawing.size, drawing.backdrop) = (size.map(|side| side as f32), areas);
        } else {
            drawing.draw(picture, marks);
        }
        drawing
    }

    fn draw(&mut self, picture: &Picture, marks: &Marks) {
        let puzzle = picture.puzzle;
        let scene = Scene::within(puzzle, picture.rows.clone(), picture.columns.clone());
        let mut bounds = scene.bounds;
        for placed in &scene.cells {
            let face = match picture.rewriting(placed.cell) {
                Some(Change::Becomes(state)) => scene.face(puzzle, placed.cell, Some(state)),
                Some(_) => scene.face(puzzle, placed.cell, None),
                None if picture.shows_states => scene.face(puzzle, placed.cell, picture.state(placed.cell)),
                None => scene.amount_face(puzzle, picture.value(placed.cell)),
            };
            self.place(face, placed.centre);
        }
        for (placed, sight) in scene.mirrors.iter().zip(scene.cells.len()..) {
            let face = match picture.shows_states {
                true => scene.face(
                    puzzle,
                    placed.cell,
                    picture.state(placed.cell).map(|state| mirrors::shown(puzzle, sight, state)),
                ),
                false => scene.amount_face(puzzle, 0),
            };
            self.place(face, placed.centre);
        }
        // Buttons apart from the board say nothing about a position, so they are there only to be marked.
        let marks_a_button = marks.needs_buttons(puzzle);
        for button in scene.buttons.iter().filter(|button| !button.is_apart || marks_a_button) {
            self.place(button.face(), button.centre);
            if let Some(badge) = Badge::new(puzzle, marks.on(Target::Button(button.index))) {
                self.place(badge.on_button(button), button.centre);
            }
            bounds = shapes::widened(bounds, button.centre, button.size.map(|side| side + 36.0));
        }
        for placed in &scene.cells {
            if let Some(badge) = Badge::new(puzzle, marks.on(Target::Cell(placed.cell))) {
                self.place(badge.on_cell(&scene), placed.centre);
            }
            if picture.pressed == Some(placed.cell) {
                self.place(
                    vec![Shape::Line { path: scene.edge(0.0), paint: Paint::solid([0xf2, 0xa5, 0x0c]), width: 11.0 }],
                    placed.centre,
                );
            }
        }
        if let Some(centre) = picture.walker.and_then(|cell| scene.centre_of(cell)) {
            self.place(tokens::walker(), centre);
        }
        let arrows = scene.arrows(puzzle, &picture.sketch);
        if !arrows.is_empty() {
            self.place(arrows, [0.0; 2]);
        }
        bounds = self.add_tray(picture, bounds);
        self.backdrop = scene.backdrop;
        self.corner = bounds[0].map(rounded);
        self.size = [0, 1].map(|axis| rounded(bounds[1][axis] - bounds[0][axis]));
    }

    /// Lays the pieces out below everything else, and gives the bounds with them.
    fn add_tray(&mut self, picture: &Picture, mut bounds: [Point; 2]) -> [Point; 2] {
        let ([[left, _], [right, bottom]], [width, height]) = (bounds, tokens::PIECE);
        let in_a_row = (((right - left) / width) as usize).max(3).min(picture.pieces_left.len());
        let pieces = if picture.pieces_left.is_empty() { Vec::new() } else { tray::pieces(picture.puzzle) };
        for (at, (piece, &uses_left)) in pieces.iter().zip(&picture.pieces_left).enumerate() {
            let across = (at % in_a_row) as f32 - (in_a_row - 1) as f32 / 2.0;
            let centre = [left.midpoint(right) + across * width, bottom + ((at / in_a_row) as f32 + 0.5) * height];
            self.place(tokens::piece(piece, uses_left), centre);
            bounds = shapes::widened(bounds, centre, tokens::PIECE);
        }
        bounds
    }

    fn place(&mut self, face: Vec<Shape>, centre: Point) {
        let number = self.faces.iter().position(|known| *known == face).unwrap_or(self.faces.len());
        if number == self.faces.len() {
            self.faces.push(face);
        }
        self.uses.push((number, centre.map(rounded)));
    }

    /// For a page, on which no other drawing has this number. A cell takes `cell_pixels`, as long as the whole fits in
    /// a square of `most_pixels`.
    pub fn inline(self, number: usize, cell_pixels: f32, most_pixels: f32) -> Self {
        let unit = if self.is_dense { 1.0 } else { PITCH };
        let scale = (cell_pixels / unit).min(most_pixels / self.size[0].max(self.size[1]));
        Self { id: format!("d{number}-"), shown_width: (self.size[0] * scale).round().max(1.0), ..self }
    }

    /// For a file, with a title above and some sentences below. Plain squares have no room for either.
    pub fn alone(mut self, title: &str, captions: &[String]) -> Self {
        (self.stands_alone, self.has_background) = (true, true);
        if self.is_dense {
            let scale = (1024.0 / self.size[0].max(self.size[1])).floor().max(1.0);
            return Self { shown_width: self.size[0] * scale, ..self };
        }
        // The words grow with a large board, so that they can still be read when all of it is in view.
        let zoom = (self.size[0] / (9.0 * PITCH)).max(1.0);
        let (size, margin) = (CAPTION_SIZE * zoom, 20.0 * zoom);
        let width = self.size[0].max(if captions.is_empty() { 4.4 } else { 6.4 } * PITCH);
        let (middle, ink) = (self.corner[0] + self.size[0] / 2.0, || Paint::solid(DARK));
        self.backdrop.push(shapes::fitted_text([middle, self.corner[1] - size], title, ink(), 1.25 * size, width));
        let columns = (width / shapes::text_width("n", size)) as usize;
        let mut lines: Vec<String> =
            captions.iter().flat_map(|caption| words::wrap(&printable(caption), columns)).collect();
        if lines.len() > MOST_CAPTION_LINES {
            lines.splice(MOST_CAPTION_LINES.., ["…".into()]);
        }
        for (line, number) in lines.iter().zip(1u8..) {
            let at = [middle, self.corner[1] + self.size[1] + 1.4 * size * f32::from(number)];
            self.backdrop.push(shapes::fitted_text(at, line, ink(), size, width));
        }
        let (above, below) = (2.0 * size + margin, 1.4 * size * (lines.len() as f32 + 0.3) + margin);
        self.corner = [middle - width / 2.0 - margin, self.corner[1] - above].map(rounded);
        self.size = [width + 2.0 * margin, self.size[1] + above + below].map(rounded);
        let scale = (2400.0 / self.size[0].max(self.size[1])).min(0.8);
        Self { shown_width: (self.size[0] * scale).round().max(1.0), ..self }
    }

    /// For a page that is not ours, such as a notebook. Its parts are named after what they hold, so that those of
    /// another drawing cannot be taken for them.
    pub fn among_others(self) -> Self {
        let mut hasher = DefaultHasher::new();
        self.to_string().hash(&mut hasher);
        Self { id: format!("d{:x}-", hasher.finish()), ..self }
    }

    fn shown_height(&self) -> f32 {
        (self.shown_width * self.size[1] / self.size[0]).round().max(1.0)
    }

    /// Whether it had no room for words, so that the caller should give them in another way.
    pub fn is_wordless(&self) -> bool {
        self.is_dense
    }

    pub fn of_position(puzzle: &Puzzle, position: &Position) -> Self {
        Self::new(&Picture::of_position(puzzle, position), &Marks::default(), &words::described(puzzle, position))
    }

    /// The position with the presses marked on it, or the cells of the proof; and the sentences that go with it.
    pub fn of_answer(puzzle: &Puzzle, position: &Position, answer: &Answer) -> Result<(Self, Vec<String>)> {
        let (board, verdict) = (Picture::of_position(puzzle, position), words::verdict(puzzle, answer));
        let (picture, marks, caption) = match answer {
            Answer::Impossible(proof) => {
                let part = proofs::parts(puzzle, position, proof).swap_remove(0);
                (part.picture(puzzle).filter(|_| is_dense(&board)).unwrap_or(board), part.marks(), part.words)
            }
            Answer::Shortest(solution) | Answer::BestFound { solution, .. } if is_dense(&board) => {
                let too_large =
                    || Failure::new("this board is too large to mark, and a shade for each cell cannot show its moves");
                let picture =
                    Picture::of_solution(puzzle, solution).filter(|_| !puzzle.is_ordered()).ok_or_else(too_large)?;
                let shades = if puzzle.states() > 2 { "; the darker, the further forward" } else { "" };
                (picture, Marks::default(), format!("Press the dark cells{shades}."))
            }
            Answer::Shortest(solution) | Answer::BestFound { solution, .. } => {
                (board, Marks::of_solution(puzzle, position, solution), words::instructions(puzzle, solution))
            }
        };
        let description = format!("{}. {verdict}.", words::described(puzzle, position));
        Ok((Self::new(&picture, &marks, &description), vec![format!("{verdict}."), caption]))
    }
}
