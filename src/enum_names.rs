//! Defines the macro `names!`. The macro gives each variant of an enum a name, so that the enum can
//! be printed and parsed.

/// Implements `Display` and `FromStr` for an enum, and gives the enum a `NAMES` constant. All three
/// are made from one list of names.
///
/// ```text
/// names!(pub Colour, "colour": Red = "red", Grey = "grey" | "gray"; Self::Custom(_) => "custom");
/// ```
///
/// - `pub` makes `NAMES` public. Write `pub` if a front end, such as the command-line program,
///   lists the names for its users.
/// - `"colour"` is the noun for the type. It appears in the error message for an unknown name.
/// - A name after `|` is an alias. An alias is accepted in parsing, but is never printed.
/// - The match arm after `;` is optional. It gives a printed name to values that cannot be parsed.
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
