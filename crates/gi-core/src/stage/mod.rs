//! What a pipeline is made of: transforms, learners, and the registry that finds them by name.

mod expression;
mod learner;
mod registry;
mod sequence;
mod summary;
mod transform;

use std::any::Any;
use std::fmt::Debug;

use dyn_clone::DynClone;

pub(crate) use learner::needs_teacher;
pub use learner::{Learner, Needs, Online, Profile};
pub use registry::{About, Entry, Kind, Registration, Role, schema};
pub use sequence::Sequence;
pub use summary::Summary;
pub use transform::{Compose, Label, Labelling, Permutation, Transform};

/// Plain configuration with a registered name. [`register!`](crate::register) implements this.
#[typetag::serde(tag = "type")]
pub trait Stage: Any + DynClone + Debug + Send + Sync {
    /// Its entry in the registry.
    fn entry(&self) -> &'static Entry;

    /// The stage as the kind of thing that it is.
    fn into_role(self: Box<Self>) -> Role;

    /// The stage as a user would type it, such as `ktlss(2)`.
    fn expression(&self) -> String;
}

dyn_clone::clone_trait_object!(Stage);

pub use expression::{expression, write_value};
