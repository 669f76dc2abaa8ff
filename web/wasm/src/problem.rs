//! Failures, in the words of the page's own controls.

use flipwise_report::failure::Failure;
use flipwise_report::printable::printable;
use flipwise_report::remedy::{Remedy, Setting, Wording};
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
pub struct Problem {
    /// Whole sentences.
    pub message: String,
    /// The line at fault, from 1, and its text.
    pub line: Option<(usize, String)>,
    /// Whether allowing more time might help.
    pub needs_time: bool,
}

pub struct Controls;

impl Wording for Controls {
    fn remedy(&self, remedy: &Remedy) -> String {
        let words = match remedy {
            Remedy::MoreTime | Remedy::LongerSearch => "allow it more time",
            Remedy::MoreMemory | Remedy::SmallerBoard => "try a smaller board",
            Remedy::OtherSymbols | Remedy::MoreStates => "check the number of states, or tap the board in",
            Remedy::SeveralPositions => "to play several boards, open them as a pack",
            Remedy::OtherSize | Remedy::GiveSize => "check the size of the board",
            Remedy::NameField => "call the field or column that holds the boards `position`",
            Remedy::UseAsRule => "open it as a file, from the list of puzzles",
            Remedy::HexSpelling | Remedy::EnterByHand => "tap the board in instead",
            Remedy::LeaveOut(setting) => return format!("leave out {}", control(*setting)),
            Remedy::AnyMethod | Remedy::NewDatabase => "use the command line for this",
            Remedy::Worded(words) => words,
        };
        words.into()
    }

    fn option(&self, _: Setting) -> Option<&'static str> {
        None
    }
}

fn control(setting: Setting) -> &'static str {
    match setting {
        Setting::TimeLimit => "the time allowed",
        Setting::Memory => "the memory that a page may use",
        Setting::Size => "the size",
        Setting::Steps => "the steps",
        Setting::AllSolutions => "the other solutions",
    }
}

pub fn sentence(words: &str) -> String {
    let words = printable(words);
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    // A name of a cell or a file keeps its case.
    let is_a_word = words.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    let first = if is_a_word { first.to_uppercase() } else { first.into() };
    format!("{first}{rest}{}", if words.ends_with(['.', '?']) { "" } else { "." })
}

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        let advice = failure.remedy().map(|remedy| format!(" {}", sentence(&Controls.remedy(remedy))));
        Self {
            message: sentence(failure.message()) + &advice.unwrap_or_default(),
            line: failure.quote().map(|quote| (quote.first_line, quote.text.lines().next().unwrap_or("").into())),
            needs_time: matches!(failure.remedy(), Some(Remedy::MoreTime | Remedy::LongerSearch)),
        }
    }
}
