//! The registry of stages, filled at link time by [`register!`](crate::register).

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Labelling, Learner, Stage, Summary, Transform};

/// What a user is told of a stage.
#[derive(Debug, Clone, Copy)]
pub struct About {
    /// What it does, in one line.
    pub summary: &'static str,
    /// Where it comes from in the literature.
    pub source: &'static str,
    /// An expression that uses it.
    pub example: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// How many of its first parameters are printed by position. The others are printed by name,
    /// where they differ from their defaults.
    pub positional: usize,
    /// Whether it runs a program, which a config may do only where its user allows that.
    pub runs_program: bool,
    /// Whether it takes about a second even on a small sample, so that the search tries it last.
    pub slow: bool,
}

impl About {
    /// What [`register!`](crate::register) assumes for the fields that it is not given.
    pub const DEFAULT: Self = Self {
        summary: "",
        source: "",
        example: "",
        aliases: &[],
        positional: 0,
        runs_program: false,
        slow: false,
    };
}

/// A registered stage.
#[derive(Debug)]
pub struct Entry {
    /// Its name in expressions, and its `type` in configs and models.
    pub name: &'static str,
    /// The trait that it implements.
    pub kind: Kind,
    /// What a user is told of it.
    pub about: About,
    /// The crate that defines it.
    pub package: &'static str,
    /// The JSON Schema of its parameters, in their order. A parameter that is a stage or a
    /// grammar has the key `x-gi`, with `transform`, `learner`, `labelling` or `grammar`.
    pub schema: fn() -> schemars::Schema,
    /// The variants of it that the pipeline search should try on such a sample.
    pub propose: fn(&Summary) -> Vec<Role>,
}

/// How [`register!`](crate::register) hands an entry to the registry.
#[doc(hidden)]
#[derive(Debug)]
pub struct Registration(pub &'static Entry);

inventory::collect!(Registration);

/// The schema of a stage, with no references in it.
#[doc(hidden)]
pub fn schema<S: schemars::JsonSchema>() -> schemars::Schema {
    let settings =
        schemars::generate::SchemaSettings::default().with(|all| all.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<S>()
}

impl Entry {
    /// Every stage that is linked into this program, by kind and then by name.
    pub fn all() -> Vec<&'static Self> {
        let mut entries: Vec<_> = inventory::iter::<Registration>().map(|entry| entry.0).collect();
        entries.sort_by_key(|entry| (entry.kind, entry.name, entry.package));
        entries
    }
}

macro_rules! kinds {
    ($($kind:ident $name:literal),*) => {
        /// The traits that a stage can implement.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Kind {
            $(#[doc = concat!("[`", stringify!($kind), "`]")] $kind,)*
        }

        impl Kind {
            /// The kind in lower case.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }
        }

        /// A stage as the kind of thing that it is.
        #[derive(Debug, Clone)]
        pub enum Role {
            $(#[doc = concat!("A ", $name, ".")] $kind(Box<dyn $kind>),)*
        }

        $(
            dyn_clone::clone_trait_object!($kind);

            impl Serialize for dyn $kind {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    (self as &dyn Stage).serialize(serializer)
                }
            }

            impl<'de> Deserialize<'de> for Box<dyn $kind> {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    let stage = Box::<dyn Stage>::deserialize(deserializer)?;
                    let name = stage.entry().name;
                    match stage.into_role() {
                        Role::$kind(stage) => Ok(stage),
                        _ => Err(serde::de::Error::custom(format!("`{name}` is not a {}", $name))),
                    }
                }
            }

            impl schemars::JsonSchema for dyn $kind {
                fn schema_name() -> std::borrow::Cow<'static, str> {
                    $name.into()
                }

                fn inline_schema() -> bool {
                    true
                }

                fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    schemars::json_schema!({ "type": "object", "x-gi": $name })
                }
            }
        )*
    };
}

kinds!(Transform "transform", Labelling "labelling", Learner "learner");

/// Registers a stage: its trait (`Transform`, `Learner` or `Labelling`), its struct, its name, and
/// fields of [`About`]. A [`Permutation`](crate::Permutation) is registered as a `Transform`.
///
/// ```
/// use gi_core::{Permutation, register};
///
/// #[derive(Debug, Clone, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
/// #[serde(deny_unknown_fields)]
/// struct Rotate {}
///
/// impl Permutation for Rotate {
///     fn image(&self, length: usize, position: usize) -> usize {
///         position % length + 1
///     }
/// }
///
/// register!(Transform Rotate as "rotate" {
///     summary: "Moves the first letter to the end",
///     source: "Folklore",
///     example: "rotate",
/// });
///
/// assert!(gi_core::Entry::all().iter().any(|entry| entry.name == "rotate"));
/// ```
#[macro_export]
macro_rules! register {
    (@propose Labelling $stage:ident) => {
        |_| Vec::new()
    };
    (@propose $kind:ident $stage:ident) => {
        |summary| {
            let stages = <$stage as $crate::$kind>::propose(summary).into_iter();
            stages.map(|stage| $crate::Role::$kind(Box::new(stage))).collect()
        }
    };
    ($kind:ident $stage:ident as $name:tt { $($field:ident: $value:expr),* $(,)? }) => {
        const _: () = {
            use $crate::__private::{inventory, typetag};

            #[allow(clippy::needless_update)]
            static ENTRY: $crate::Entry = $crate::Entry {
                name: $name,
                kind: $crate::Kind::$kind,
                about: $crate::About { $($field: $value,)* ..$crate::About::DEFAULT },
                package: env!("CARGO_PKG_NAME"),
                schema: $crate::__private::schema::<$stage>,
                propose: $crate::register!(@propose $kind $stage),
            };

            inventory::submit!($crate::__private::Registration(&ENTRY));

            #[typetag::serde(name = $name)]
            impl $crate::Stage for $stage {
                fn entry(&self) -> &'static $crate::Entry {
                    &ENTRY
                }

                fn into_role(self: Box<Self>) -> $crate::Role {
                    $crate::Role::$kind(self)
                }

                fn expression(&self) -> String {
                    $crate::__private::expression(self)
                }
            }
        };
    };
}
