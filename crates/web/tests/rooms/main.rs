//! Rooms, through a server in a process of its own. The tests named `postgres` need the address of
//! a database in `TEBAN_TEST_POSTGRES`, which `cargo xtask test` sets.
#![cfg(feature = "site")]

/// Runs each function, which takes a `Database`, as a test on SQLite and as one on PostgreSQL.
macro_rules! on_both {
    ($($test:ident),+ $(,)?) => {
        mod sqlite {
            $(#[test]
            fn $test() {
                super::$test(&crate::database::Database::sqlite());
            })+
        }

        mod postgres {
            $(#[test]
            #[ignore = "needs PostgreSQL"]
            fn $test() {
                super::$test(&crate::database::Database::postgres());
            })+
        }
    };
}

mod database;
mod frozen;
mod games;
mod guarding;
mod lasting;
mod playing;
mod server;
mod sharing;
mod socket;
