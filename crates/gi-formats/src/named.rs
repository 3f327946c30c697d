//! Enums whose variants are read and written by name.

/// Declares such an enum, with `Display` and a `FromStr` that ignores case.
macro_rules! named {
    ($(#[$about:meta])* $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $type { $($(#[$doc])* $variant,)* }

        impl $type {
            /// Every variant.
            pub const ALL: [Self; $type::NAMES.len()] = [$(Self::$variant),*];
            /// The name of every variant.
            pub const NAMES: &[&str] = &[$($name),*];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $name,)* })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                match text.to_ascii_lowercase().as_str() {
                    $($name => Ok(Self::$variant),)*
                    _ => Err($crate::Error::Refused(
                        format!("`{text}` is not one of {}", Self::NAMES.join(", ")),
                    )),
                }
            }
        }
    };
}

pub(crate) use named;
