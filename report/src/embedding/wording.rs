//! Failures, in the words of the packages' options.

use crate::failure::Failure;
use crate::printable::printable;
use crate::remedy::{Remedy, Setting, Wording};

pub struct Keywords;

impl Wording for Keywords {
    fn remedy(&self, remedy: &Remedy) -> String {
        let words = match remedy {
            Remedy::MoreTime => "raise the puzzle's `time_limit`",
            Remedy::LongerSearch => "a higher `time_limit` searches for longer",
            Remedy::MoreMemory => "raise the puzzle's `memory`, or try a smaller board",
            Remedy::SmallerBoard => "try a smaller board",
            Remedy::OtherSymbols => "to use other symbols, give the puzzle `symbols`, unlit first",
            Remedy::MoreStates => {
                "if cells have more states, give the puzzle `states`; if they count from 1, `symbols`"
            }
            Remedy::SeveralPositions | Remedy::NameField => "give one position at a time",
            Remedy::OtherSize => "for a board of another size, give the puzzle a `size`, which may be \"auto\"",
            Remedy::GiveSize => "give the puzzle a `size`, such as \"5x5\"",
            Remedy::UseAsRule => "give it as the rule",
            Remedy::AnyMethod | Remedy::HexSpelling | Remedy::EnterByHand | Remedy::NewDatabase => {
                "use the command line for this"
            }
            Remedy::LeaveOut(setting) => return format!("leave out {}", keyword(*setting)),
            Remedy::Worded(words) => words,
        };
        words.into()
    }

    fn option(&self, setting: Setting) -> Option<&'static str> {
        Some(keyword(setting))
    }
}

fn keyword(setting: Setting) -> &'static str {
    match setting {
        Setting::TimeLimit => "`time_limit`",
        Setting::Memory => "`memory`",
        Setting::Size => "`size`",
        Setting::Steps => "`steps`",
        Setting::AllSolutions => "`all`",
    }
}

/// The message of the exception that a failure becomes.
pub fn message(failure: &Failure) -> String {
    printable(&failure.in_words(&Keywords)).into()
}
