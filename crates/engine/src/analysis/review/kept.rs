//! A review as it is kept in its game's record.

use serde::{Deserialize, Serialize};

use super::Review;
use crate::base::{Lang, stable_hash};
use crate::matches::Match;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Kept {
    format: u32,
    /// Tells the line that was reviewed from any other.
    line: String,
    #[serde(flatten)]
    review: Review,
}

impl Review {
    /// Keeps it with the game that it is of.
    #[doc(hidden)]
    pub fn keep_in(&self, game: &mut Match) {
        let kept = Kept { format: FORMAT, line: line_key(game, self.plies), review: self.clone() };
        game.set_kept_review(serde_json::to_value(kept).ok());
    }

    /// The review that is kept with a game, if it is still one of its main line.
    #[doc(hidden)]
    pub fn kept_in(game: &Match) -> Option<Review> {
        let Kept { format, line, review } = Kept::deserialize(game.kept_review()?).ok()?;
        (format == FORMAT && line == line_key(game, review.plies) && review.fits(game)).then_some(review)
    }

    /// Writes its remarks into the game as comments, and its better moves as variations.
    #[doc(hidden)]
    pub fn annotate(&self, game: &mut Match, lang: Lang) {
        game.keep_main_line();
        for remark in &self.remarks {
            game.follow_main_line();
            game.seek(remark.step);
            if !game.comment().is_some_and(|comment| comment.contains(remark.text.get(lang))) {
                game.add_comment(remark.text.get(lang));
            }
            game.seek(remark.step - 1);
            // The line stops early where it leaves out a chance move.
            let _ = remark.better.iter().try_for_each(|id| game.make(id));
        }
        game.follow_main_line();
        game.seek(usize::MAX);
        self.keep_in(game);
    }

    /// Whether every seat and move that it names is in the game, as a file cannot be trusted for that.
    fn fits(&self, game: &Match) -> bool {
        let (seats, plies) = (game.players().len(), game.main_line().count());
        let has_remarks =
            self.remarks.iter().all(|remark| remark.seat < seats && (1..=self.plies).contains(&remark.step));
        let has_chart = self.chart.iter().all(|standing| standing.ply <= self.plies) && self.range.0 < self.range.1;
        self.seat < seats && (1..=plies).contains(&self.plies) && has_remarks && has_chart
    }
}

fn line_key(game: &Match, plies: usize) -> String {
    let moves = game.main_line().take(plies).flat_map(|id| id.bytes().chain(*b" "));
    format!("{:016x}", stable_hash(game.options().to_string().bytes().chain(moves)))
}
