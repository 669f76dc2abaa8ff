//! What may mend a failure. It is data here, and each front end words it in terms of its own controls.

#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// Allow more time for work that was refused.
    MoreTime,
    /// Allow more time for a search that might then succeed.
    LongerSearch,
    MoreMemory,
    SmallerBoard,
    /// Stop forcing a method.
    AnyMethod,
    /// Say which symbol is which state.
    OtherSymbols,
    /// Give the rule more states, or symbols that count from 1.
    MoreStates,
    /// Read several positions, and not one.
    SeveralPositions,
    OtherSize,
    /// Give a size to a rule that has none.
    GiveSize,
    /// Say which field or column holds the positions.
    NameField,
    /// Read positions as hexadecimal numbers.
    HexSpelling,
    /// Use the file as the rule.
    UseAsRule,
    /// Click the board in.
    EnterByHand,
    NewDatabase,
    LeaveOut(Setting),
    /// Advice that is already in words, because it names no control or came from the front end itself.
    Worded(String),
}

/// Something that the user can set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    TimeLimit,
    Memory,
    Size,
    /// Showing the board after each move.
    Steps,
    /// Listing all the shortest solutions.
    AllSolutions,
}

/// How one front end speaks of its controls.
pub trait Wording: Sync {
    /// An instruction, with no capital and no full stop.
    fn remedy(&self, remedy: &Remedy) -> String;

    /// The option that sets this, if the front end has one to name.
    fn option(&self, setting: Setting) -> Option<&'static str>;
}
