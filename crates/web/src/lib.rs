//! Teban's games in the browser: a page that draws any game's scene, the bridge between it and the
//! engine, and a program that serves the two with rooms, or exports them as a static site.
//!
//! An outside game gets a site of its own from three lines:
//!
//! | File | Line |
//! |---|---|
//! | `build.rs` | `fn main() { teban_web::build_wasm() }` |
//! | `src/lib.rs` | `teban_web::export_catalog!(catalog());` |
//! | `src/main.rs` | `fn main() -> ExitCode { teban_web::run(teban_web::site!("Connect Four")) }` |
//!
//! It depends on this crate with `default-features = false`: with the feature `site`, and as a
//! build dependency with the feature `build`.

#[cfg(feature = "site")]
mod bridge;
#[cfg(all(feature = "site", not(target_arch = "wasm32")))]
mod server;
#[cfg(all(feature = "site", not(target_arch = "wasm32")))]
mod site;
#[cfg(feature = "build")]
mod wasm_build;

#[cfg(all(feature = "site", not(target_arch = "wasm32")))]
pub use site::{Site, run};

/// Compiles the calling package's library to wasm, for `site!` to embed. Call it from a build script.
///
/// Without Rust's wasm target the package still builds, and its site names the command that mends
/// that. It does nothing under clippy, under `cargo check` on Linux, or with `TEBAN_SKIP_WASM` set.
///
/// # Panics
/// If the library does not compile for wasm.
#[cfg(feature = "build")]
pub fn build_wasm() {
    wasm_build::build_with(&[], |_, _| Ok(()));
}

/// Makes a `Catalog` the games of the page and of the server's rooms. Use it once, in the library's
/// `lib.rs`; from any other module, the site has no rooms.
#[cfg(feature = "site")]
#[macro_export]
macro_rules! export_catalog {
    ($catalog:expr) => {
        #[cfg(not(target_arch = "wasm32"))]
        #[doc(hidden)]
        pub fn __teban_catalog() -> ::std::option::Option<$crate::__private::Catalog> {
            ::std::option::Option::Some($catalog)
        }

        #[cfg(target_arch = "wasm32")]
        const _: () = {
            use $crate::__private::wasm_bindgen as bindgen;

            #[bindgen::prelude::wasm_bindgen(start, wasm_bindgen = bindgen)]
            fn install_teban_catalog() {
                $crate::__private::install($catalog);
            }
        };
    };
}

/// The [`Site`] with this title, around the wasm that the package's build script made and the
/// catalog of the package's library. Use it in a program.
#[cfg(feature = "site")]
#[macro_export]
macro_rules! site {
    ($title:expr) => {
        $crate::Site::__new(
            $title,
            include_bytes!(concat!(env!("OUT_DIR"), "/teban.js")),
            include_bytes!(concat!(env!("OUT_DIR"), "/teban_bg.wasm")),
            include_str!(concat!(env!("OUT_DIR"), "/teban-missing.txt")),
        )
        .__with_rooms({
            // The library's function hides this one, if it has one.
            #[allow(unused_imports)]
            use $crate::__private::__teban_catalog;
            include!(concat!(env!("OUT_DIR"), "/teban-catalog.rs"))
        })
    };
}

/// What the macros and Teban's own programs need. It is no part of the API.
#[cfg(feature = "site")]
#[doc(hidden)]
pub mod __private {
    pub use teban_engine::Catalog;
    pub use wasm_bindgen;

    pub use crate::bridge::install;
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::site::{command, run_with};

    /// Stands in for the function of a library that exports no catalog from its root.
    pub fn __teban_catalog() -> Option<Catalog> {
        None
    }
}

#[cfg(any(teban_games, feature = "games"))]
export_catalog!(teban_engine::Catalog::builtin());
