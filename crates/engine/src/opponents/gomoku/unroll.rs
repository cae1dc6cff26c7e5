//! Loops written out, since a build for size never unrolls one.

/// An array with `$value` for each `$index`.
macro_rules! each {
    ($index:ident in [$($number:literal),*] => $value:expr) => { [$({ let $index = $number; $value }),*] };
}

pub(super) use each;
