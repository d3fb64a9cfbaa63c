//! A macro that makes an enum print and parse by the names of its variants.

/// Implements `Display` and `FromStr` for an enum, and gives it a `NAMES` constant, all from one
/// list of names.
///
/// ```text
/// names!(pub Colour, "colour": Red = "red", Grey = "grey" | "gray"; Self::Custom(_) => "custom");
/// ```
///
/// - `pub` makes `NAMES` public. Write it if a front end offers the choice to its users.
/// - `"colour"` is what the error message for an unknown name calls the type.
/// - A name after `|` is an alias, which parses but is never printed.
/// - The optional arm after `;` gives a printed name to values that cannot be parsed.
macro_rules! names {
    (
        $visibility:vis $type:ident, $noun:literal:
        $($variant:ident = $name:literal $(| $alias:literal)*),+
        $(; $unparsable:pat => $printed:literal)?
    ) => {
        impl $type {
            /// The name of each choice, as it is printed. Parsing accepts these names in any letter
            /// case.
            $visibility const NAMES: &[&str] = &[$($name),+];
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $name,)+
                    $($unparsable => $printed)?
                })
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                let matches = |name: &str| text.trim().eq_ignore_ascii_case(name);
                $(
                    if matches($name) $(|| matches($alias))* {
                        return Ok(Self::$variant);
                    }
                )+
                let names = Self::NAMES.join(", ");
                Err($crate::error::invalid!("{text:?} is not a known {}; write one of {names}", $noun))
            }
        }
    };
}
pub(crate) use names;
