//! The result of a check, from which the text, the JSON and the page are made.

pub use super::graph::StackId;
use super::graph::{Graph, NodeId, Via};
pub use crate::symbols::{Frame, Place};

#[derive(Default)]
pub struct Report {
    /// The program's name.
    pub program: String,
    pub graph: Graph,
    pub stacks: Stacks,
    /// Misuse first, and then by how much each keeps alive.
    pub findings: Vec<Finding>,
    /// How many more findings the file of accepted findings covers.
    pub accepted: usize,
    /// Why part of the program went unchecked. With any of these the report is not "clean".
    pub gaps: Vec<String>,
    /// Remarks that are not faults.
    pub notes: Vec<String>,
}

pub struct Stacks {
    pub frames: Vec<Frame>,
    /// Indices into `frames`, innermost first. objarc's own frames are left out.
    pub stacks: Vec<Vec<u32>>,
}

impl Default for Stacks {
    fn default() -> Self {
        Self { frames: Vec::new(), stacks: vec![Vec::new()] }
    }
}

impl Stacks {
    pub fn get(&self, id: StackId) -> impl Iterator<Item = &Frame> + Clone {
        self.stacks[id as usize].iter().map(|&frame| &self.frames[frame as usize])
    }

    /// The frame that a person would point to.
    pub fn site(&self, id: StackId) -> Option<&Frame> {
        crate::symbols::site(self.get(id))
    }
}

/// One fault, with all the cases of it.
pub struct Finding {
    /// One line that says what is wrong. For a cycle it is the path.
    pub title: String,
    /// What to change.
    pub help: String,
    /// Names the finding in a file of accepted findings. It has no line numbers, so it survives edits.
    pub signature: String,
    /// How many identical cases there are.
    pub cases: usize,
    /// The objects that all the cases keep alive, their own included.
    pub objects: usize,
    pub bytes: u64,
    /// The nodes of the first case: a whole cycle in order, or the leaked object. A dead object has none.
    pub nodes: Vec<NodeId>,
    pub detail: Detail,
}

pub enum Detail {
    Cycle {
        /// Each link leads to the next one's holder. The last leads back to the first, and is the one to break.
        links: Vec<Link>,
        /// The class of the run loop or notification centre that still reaches the cycle.
        anchor: Option<String>,
    },
    Leak {
        class: String,
        made: StackId,
        /// How many retains nothing accounts for.
        unbalanced: u32,
        history: Vec<Step>,
    },
    Misuse {
        class: String,
        /// What happened to the object, in order, ending with the misuse.
        events: Vec<(String, StackId)>,
        history: Vec<Step>,
    },
}

impl Detail {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Cycle { .. } => "cycle",
            Self::Leak { .. } => "leak",
            Self::Misuse { .. } => "misuse",
        }
    }
}

/// One step of a cycle, as a person sees it: through any `malloc` blocks and `__block` variable.
pub struct Link {
    pub from: NodeId,
    pub to: NodeId,
    /// Such as `Player._onFinish` or `block at player.m:31 captures self`.
    pub text: String,
    pub via: Via,
    /// The ivar or captured variable.
    pub name: String,
    /// Where the ivar is declared, or the block is written.
    pub place: Option<Place>,
    /// Only the retain count says that it owns.
    pub is_inferred: bool,
    /// How many times the cycle takes such a step, as in a linked list.
    pub repeats: usize,
}

/// Retains or releases from one place that were not folded away as balanced.
pub struct Step {
    /// `alloc`, `retain`, `release` or `autorelease`.
    pub operation: &'static str,
    pub times: u64,
    pub stack: StackId,
}
