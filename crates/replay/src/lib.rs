//! Watch, verify, review and convert saved Teban games.
