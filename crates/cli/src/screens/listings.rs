//! What `games` and `stats` print.

use teban_engine::{Catalog, Entry, Lang, Statistics, Text, tr};

use crate::ui::columns;

/// Each game with its options, presets and opponents.
pub(crate) fn games(catalog: &Catalog, lang: Lang) -> String {
    let describe = |entry: &Entry| {
        let info = entry.info();
        let options = info.options.iter().map(|spec| {
            let default = spec.default.as_ref().map_or_else(|| "...".to_owned(), ToString::to_string);
            [
                format!("-o {}={default}", spec.key),
                format!("{}: {}", spec.label.get(lang), spec.kind.describe().get(lang)),
            ]
        });
        let presets =
            info.presets.iter().map(|preset| [format!("--preset {}", preset.id), preset.label.get(lang).to_owned()]);
        let players: Vec<&str> = ["human"].into_iter().chain(entry.opponents().map(|opponent| opponent.id)).collect();
        let rows: Vec<[String; 2]> =
            options.chain(presets).chain([["--players".to_owned(), players.join(", ")]]).collect();
        let lines: String = columns(&rows, 2).iter().map(|line| format!("  {line}\n")).collect();
        format!("{}  {}: {}\n{lines}", info.id, info.name.get(lang), info.summary.get(lang))
    };
    catalog.entries().iter().map(describe).collect::<Vec<_>>().join("\n")
}

/// The player's results as a table, under a row of headings.
pub(crate) fn statistics(catalog: &Catalog, statistics: &Statistics, lang: Lang) -> Vec<String> {
    let headings =
        [tr!("Game"), tr!("Against"), tr!("Won"), tr!("Drawn"), tr!("Lost"), tr!("Assisted"), tr!("Best" in "score")];
    let mut rows = vec![headings.map(|heading| heading.get(lang).to_owned())];
    for entry in catalog.entries() {
        let mut tallies: Vec<_> = statistics.of(entry.info().id).collect();
        tallies.sort_by_key(|(id, _)| entry.opponents().position(|opponent| opponent.id == *id));
        for (id, tally) in tallies {
            // A best score of 1 only says that a game was won.
            let best =
                tally.best_score.filter(|&score| score > 1).map_or_else(|| "-".to_owned(), |score| score.to_string());
            let [wins, draws, losses, assisted] =
                [tally.wins, tally.draws, tally.losses, tally.assisted].map(|count| count.to_string());
            let (game, against) = (entry.info().name.get(lang).to_owned(), against(entry, id).get(lang).to_owned());
            rows.push([game, against, wins, draws, losses, assisted, best]);
        }
    }
    if rows.len() == 1 {
        let none = tr!("No finished games yet.");
        return vec![none.get(lang).to_owned()];
    }
    columns(&rows, 2)
}

/// An opponent's name, or in a game for one, the name of its mode.
fn against(entry: &Entry, id: &str) -> Text {
    let mode = entry.info().options.iter().find(|spec| spec.key == "mode");
    match (entry.opponent(id), mode) {
        (Ok(opponent), _) => opponent.name.clone(),
        _ if id == Statistics::SOLO => tr!("Solo"),
        (_, Some(mode)) => crate::ui::wording::option_value(mode, Some(&id.into())),
        _ => crate::ui::wording::printable(id).into(),
    }
}
