//! The words and marks that show the memory, in its walker, in a game and on the command line.

use teban_engine::extras::{Memory, MemoryNode, RememberedMove};
use teban_engine::{Lang, Match, Player, Text, tr};

use crate::scene::Marks;
use crate::store::Store;
use crate::ui::columns;

pub(crate) fn count(memory: &Memory) -> Text {
    let games = memory.games();
    tr!("Games remembered: {games}", games)
}

/// A row of headings, then a row for each move.
pub(crate) fn rows(node: &MemoryNode, lang: Lang) -> Vec<String> {
    let headings = [Text::default(), Text::default(), tr!("Won"), tr!("Drawn"), tr!("Lost"), tr!("Learner")];
    let row = |mv: &RememberedMove| {
        let [wins, draws, losses] =
            [mv.results.wins, mv.results.draws, mv.results.losses].map(|count| count.to_string());
        [mv.id.clone(), mv.node.clone().unwrap_or_else(|| "-".to_owned()), wins, draws, losses, opinion(mv)]
    };
    let headings = (!node.moves.is_empty()).then(|| headings.map(|heading| heading.get(lang).to_owned()));
    columns(&headings.into_iter().chain(node.moves.iter().map(row)).collect::<Vec<_>>(), 2)
}

fn opinion(mv: &RememberedMove) -> String {
    mv.opinion.map_or_else(|| "?".to_owned(), |opinion| opinion.to_string())
}

pub(super) fn marks(node: &MemoryNode) -> Marks {
    Marks { best: None, notes: node.moves.iter().map(|mv| (mv.id.clone(), opinion(mv).into())).collect() }
}

/// Whether an opponent that learns has a seat.
fn has_learner(game: &Match) -> bool {
    let learns = |player: &Player| game.entry().opponent(&player.to_string()).is_ok_and(|opponent| opponent.learns);
    game.players().iter().any(learns)
}

/// What the learner thinks of each move, if it is in the game, and how to read that.
pub(crate) fn opinions(store: &Store, game: &Match) -> Option<(Marks, Text)> {
    let memory: Memory = (has_learner(game) && game.outcome().is_none()).then(|| store.read())?;
    let legend = tr!("The learner's view: 100 wins, 50 draws, 0 loses, ? is untried.");
    Some((marks(&memory.walk(game.line().take(game.ply())).ok()?), legend))
}
