//! The searches that `cargo xtask bench-gomoku` times, natively and in WebAssembly.

use teban_engine::games::gomoku::Gomoku;
use teban_engine::opponents::{GomokuPlayer, Level, Opponent, Search};
use teban_engine::{Game, Options, start};

/// Level 15x15 freestyle positions, from the opening to the middle game.
pub const POSITIONS: [&str; 9] = [
    "n1 o3 m2 o1 o2 j5",
    "c3 c2 a3 a5 a2 a4 b2 b6 b5 e3",
    "j2 n5 j5 j4 j6 n2 l2 l5 l4 k5 m5 k3",
    "d14 d12 e14 d13 c13 f11 c11 c10 e10 f9 c14 f14 e9 e8",
    "f12 g12 i13 j11 i15 f14 i14 h13 h11 g13 i12 i11 h12 g11 g10 f9",
    "n7 n5 o7 l3 m5 n4 m4 m6 l7 k7 l8 l9 k9 j10 k6 j5 l4 l5 m8 k8",
    "o4 n6 o3 l3 k6 l4 l5 m4 k3 k5 j6 i6 j4 j5 k4 i5 o6 o5 h5 i7 i4 g6 i8 g4",
    "m3 l2 m2 j3 i3 m5 j5 k4 l5 h5 k6 i4 g6 l4 j4 j7 n6 l6 j8 i8 i6 h6 h7 f5 k9 k7 m7 l8",
    "b6 b5 d4 e3 f6 e5 f4 e4 e6 d5 c6 d6 c5 f5 d3 c7 h5 i6 h7 h6 j6 d9 i7 f7 d8 e7 d7 k5 g9 k7 j9 e8",
];

/// The rules under which they can be searched.
pub const RULES: [&str; 3] = ["freestyle", "standard", "renju"];

/// Searches one of [`POSITIONS`] under one of [`RULES`]. Returns the nodes searched in the high half, and
/// in the low half a digest that tells whether two builds searched the same tree.
#[allow(unsafe_code)] // Only for the name that JavaScript calls; nothing else is linked under it.
#[unsafe(no_mangle)]
pub extern "C" fn search_gomoku_position(index: u32, rule: u32, nodes: u32) -> u64 {
    let mut position: Gomoku = start(&Options::new().with("rule", RULES[rule as usize])).expect("the rule exists");
    for id in POSITIONS[index as usize].split(' ') {
        position.apply(position.find_move(id).expect("the positions are legal").mv);
    }
    let advice = GomokuPlayer::new(Level::Best).choose(&position, &mut Search::new(0).nodes(nodes.into()));
    let digest =
        format!("{advice:?}").bytes().fold(0u32, |digest, byte| digest.wrapping_mul(31).wrapping_add(byte.into()));
    advice.nodes << 32 | u64::from(digest)
}
