//! All that must not be guessed, from the system's generator.

use sha2::{Digest, Sha256};

/// Letters and digits that are not mistaken for each other. There are 32, so a byte picks one evenly.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const ID_LENGTH: usize = 12;
const TOKEN_LENGTH: usize = 32;

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    bytes
}

fn spelled(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect()
}

pub fn new_id() -> String {
    spelled(&random::<ID_LENGTH>())
}

pub fn is_id(id: &str) -> bool {
    id.len() == ID_LENGTH && id.bytes().all(|byte| ALPHABET.contains(&byte))
}

pub fn new_token() -> String {
    spelled(&random::<TOKEN_LENGTH>())
}

pub fn new_seed() -> u64 {
    u64::from_le_bytes(random())
}

/// What is stored of a token. A token has 160 random bits, so the hash needs no salt.
pub fn hash(token: &str) -> String {
    spelled(&Sha256::digest(token))
}
