//! The files in the tutorial.

pub const TUTORIAL: &str = include_str!("../../docs/writing-a-game.md");

/// Each code block that follows a line with nothing but a path in backticks.
pub fn files(tutorial: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let parts: Vec<&str> = tutorial.split("```").collect();
    (1..parts.len()).step_by(2).filter_map(move |block| {
        let path = parts[block - 1].trim_end().lines().last()?.strip_prefix('`')?.strip_suffix('`')?;
        Some((path, parts[block].split_once('\n')?.1))
    })
}
