//! What `explain` found, in the shape that both the text and the JSON are made from.

use super::operation::Operation;
use serde::Serialize;

/// A line of one of the [`Sources`](super::source::Sources). Line 0 means that clang gave none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Position {
    pub file: usize,
    pub line: u32,
}

/// A function and its calls. A helper that clang shares appears once for each thing that uses it.
pub struct Routine {
    pub name: String,
    pub symbol: String,
    pub role: Role,
    /// For generated code, what it is and when it runs.
    pub heading: Option<String>,
    pub start: Position,
    pub last_line: u32,
    pub calls: Vec<Annotation>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Function,
    Method,
    Block,
    Lambda,
    Getter,
    Setter,
    IvarDestructor,
    BlockCopy,
    BlockDispose,
    BlockVariableCopy,
    BlockVariableDispose,
    StructHelper,
    /// Anything else that the compiler wrote, such as an implicit C++ destructor.
    Generated,
}

impl Role {
    pub fn is_helper(self) -> bool {
        use Role::*;
        matches!(self, BlockCopy | BlockDispose | BlockVariableCopy | BlockVariableDispose | StructHelper)
    }
}

#[derive(Clone)]
pub struct Annotation {
    /// Identifies the instruction in the unoptimised IR.
    pub offset: usize,
    pub operation: Operation,
    pub position: Position,
    pub name: String,
    pub explanation: Explanation,
    pub is_unwinding: bool,
    /// What the optimiser did, if it ran.
    pub fate: Option<Fate>,
}

#[derive(Clone)]
pub struct Explanation {
    /// The call's arguments in source terms.
    pub arguments: String,
    pub subject: Option<Subject>,
    pub reason: Reason,
    pub why: String,
}

#[derive(Clone, Serialize)]
pub struct Subject {
    pub name: String,
    pub kind: SubjectKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SubjectKind {
    Local,
    Parameter,
    Global,
    Ivar,
    Capture,
    BlockVariable,
    Member,
    Element,
    Pointee,
    Block,
    Result,
    Temporary,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Parameter,
    Initialisation,
    Assignment,
    WriteBack,
    ScopeEnd,
    Temporary,
    ReturnedValue,
    Return,
    Consumed,
    Bridge,
    Autoreleasing,
    WeakRead,
    Capture,
    BlockCopy,
    Pool,
    Property,
    Destruction,
    Copy,
    Explicit,
    Optimiser,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Removed,
    /// Replaced by a call to the named function.
    Rewritten(String),
    /// Shares one call with a like one on another path.
    Merged,
    Moved,
    /// A struct helper whose own calls now stand in its place.
    Inlined,
    /// Not in clang's output: the optimiser put it there.
    Added,
}

impl Fate {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Kept => "kept",
            Self::Removed => "removed",
            Self::Rewritten(_) => "rewritten",
            Self::Merged => "merged",
            Self::Moved => "moved",
            Self::Inlined => "inlined",
            Self::Added => "added",
        }
    }
}

pub struct Report {
    pub is_arc: bool,
    /// The flag that turned the optimiser on.
    pub optimisation: Option<String>,
    /// Whether `routines` were picked by name, so that the rest of the file is of no interest.
    pub is_excerpt: bool,
    pub routines: Vec<Routine>,
}

impl Report {
    pub fn calls(&self) -> impl Iterator<Item = &Annotation> {
        self.routines.iter().flat_map(|routine| &routine.calls)
    }

    /// How many calls clang put in, before any optimisation.
    pub fn inserted(&self) -> usize {
        self.calls().filter(|call| call.fate != Some(Fate::Added)).count()
    }

    /// How many calls met each fate, leaving out the fates that none met.
    pub fn fates(&self) -> Vec<(&'static str, usize)> {
        use Fate::*;
        let count = |word| self.calls().filter(|call| call.fate.as_ref().map(Fate::word) == Some(word)).count();
        let words = [Removed, Kept, Rewritten(String::new()), Merged, Moved, Inlined, Added].map(|fate| fate.word());
        words.into_iter().map(|word| (word, count(word))).filter(|&(_, count)| count > 0).collect()
    }
}
