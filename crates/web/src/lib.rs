//! Teban's games in the browser.
