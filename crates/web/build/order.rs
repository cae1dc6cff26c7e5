//! Puts functions that are alike side by side, since gzip looks back only 32 KB.

use std::collections::HashMap;

/// The length of the pieces by which functions are compared.
const PIECE: usize = 6;
/// One kind of piece in this many is looked at.
const SAMPLING: u32 = 2;
/// A piece that more functions hold says nothing about any of them.
const COMMON: usize = 100;
/// After this many bytes of code, being like what came before counts for half.
const HALF_LIFE: f32 = 6000.0;
/// Keeps the shortest functions from winning on a piece or two.
const PIECES_ASSUMED: usize = 15;

/// The bodies' indices: each is the one most like those just before it.
pub fn by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let pieces: Vec<Vec<u32>> = bodies.iter().map(|body| pieces_of(body)).collect();
    let mut holders: HashMap<u32, Vec<usize>> = HashMap::new();
    for (body, pieces) in pieces.iter().enumerate() {
        pieces.iter().for_each(|&piece| holders.entry(piece).or_default().push(body));
    }
    holders.retain(|_, holders| holders.len() < COMMON);

    let mut likeness = vec![0.0_f32; bodies.len()];
    let mut left: Vec<usize> = (0..bodies.len()).collect();
    let mut order = Vec::new();
    while let Some(best) = (0..left.len()).max_by(|&a, &b| likeness[left[a]].total_cmp(&likeness[left[b]])) {
        let next = left.remove(best);
        order.push(next);
        let kept = HALF_LIFE / (HALF_LIFE + bodies[next].len() as f32);
        left.iter().for_each(|&body| likeness[body] *= kept);
        for sharers in pieces[next].iter().filter_map(|piece| holders.get(piece)) {
            for &body in sharers {
                likeness[body] += 1.0 / (sharers.len() * (pieces[body].len() + PIECES_ASSUMED)) as f32;
            }
        }
    }
    order
}

/// The hashes of the sampled pieces, each once.
fn pieces_of(body: &[u8]) -> Vec<u32> {
    let hash =
        |piece: &[u8]| piece.iter().fold(0_u32, |hash, &byte| (hash + u32::from(byte)).wrapping_mul(0x9e37_79b1) >> 1);
    let mut pieces: Vec<u32> = body.windows(PIECE).map(hash).filter(|hash| hash % SAMPLING == 0).collect();
    pieces.sort_unstable();
    pieces.dedup();
    pieces
}
