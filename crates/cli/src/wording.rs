//! Words that full screen and line mode share.

use teban_engine::opponents::{Advice, Worth};
use teban_engine::review::describe;
use teban_engine::{Entry, GameInfo, Match, OptionKind, OptionSpec, Player, Position, Text, Value, text};

/// How many of the best lines a hint asks for.
pub(crate) const HINT_LINES: usize = 9;

/// Each move that the advice weighed, best first, with its worth in a word or two.
pub(crate) fn worths(advice: &Advice<String>) -> Vec<(&str, Text)> {
    // In a game for points, a score of 0 is no draw.
    let in_points = advice.lines.iter().any(|line| line.value.score.abs() > 1.0);
    let tell = |worth: Worth| if in_points { format!("{:.1}", worth.score).into() } else { describe(worth) };
    advice.lines.iter().filter_map(|line| Some((line.moves.first()?.as_str(), tell(line.value)))).collect()
}

pub(crate) fn label(position: &Position, id: &str) -> Text {
    position.label(id).unwrap_or_else(|| id.to_owned().into())
}

/// The best move and why.
pub(crate) fn hint(position: &Position, advice: &Advice<String>) -> Text {
    let best = label(position, &advice.best);
    let line = advice.lines.iter().find(|line| line.moves.first() == Some(&advice.best));
    let best = match line.map(|line| (line.value.score, describe(line.value))) {
        Some((score, worth)) if score.abs() > 1.0 => {
            text!("{best} (expected score {worth})", "{best}（期待値{worth}）", "{best}（期望得分{worth}）"; best, worth)
        }
        Some((_, worth)) => text!("{best} ({worth})", "{best}（{worth}）", "{best}（{worth}）"; best, worth),
        None => best,
    };
    let why = advice.reason.clone().unwrap_or_default();
    text!("Hint: {best}. {why}", "ヒント: {best}。{why}", "提示：{best}。{why}"; best, why)
}

/// How far a search has got.
pub(crate) fn progress(advice: &Advice<String>) -> Text {
    let depth =
        Some(advice.depth).filter(|&depth| depth > 0).map(|depth| text!("depth {depth}", "深さ{depth}", "深度{depth}"));
    Text::list(depth.into_iter().chain(worths(advice).into_iter().next().map(|(_, worth)| worth)))
}

/// A choice for a seat.
pub(crate) fn player(entry: &Entry, player: &Player) -> Text {
    match player {
        Player::Computer(id) => {
            let level = entry.opponent(id).map_or_else(|_| id.clone().into(), |info| info.name.clone());
            text!("Computer ({level})", "コンピューター（{level}）", "电脑（{level}）"; level)
        }
        _ => text!("Person", "人", "真人"),
    }
}

pub(crate) fn on_or_off(on: bool) -> Text {
    if on { text!("On", "オン", "开") } else { text!("Off", "オフ", "关") }
}

/// The value of an option as a menu shows it.
pub(crate) fn option_value(spec: &OptionSpec, value: Option<&Value>) -> Text {
    match (value.or(spec.default.as_ref()), &spec.kind) {
        (None, _) => text!("Automatic", "おまかせ", "自动"),
        (Some(Value::Bool(on)), OptionKind::Flag) => on_or_off(*on),
        (Some(value), OptionKind::Choice { choices, .. }) => {
            let named = choices.iter().find(|(choice, _)| choice == value);
            named.map_or_else(|| value.to_string().into(), |(_, name)| name.clone())
        }
        (Some(value), _) => value.to_string().into(),
    }
}

/// The options of a match that are not at their defaults.
pub(crate) fn variant(game: &Match) -> Text {
    let GameInfo { options, .. } = game.entry().info();
    Text::list(options.iter().filter(|spec| !spec.advanced).filter_map(|spec| {
        let given = game.options().get(spec.key).filter(|&value| Some(value) != spec.default.as_ref())?;
        let (label, value) = (&spec.label, option_value(spec, Some(given)));
        Some(text!("{label}: {value}", "{label}: {value}", "{label}：{value}"; label, value))
    }))
}

/// Who is playing and how far they have got.
pub(crate) fn standing(game: &Match) -> Text {
    let (players, ply) = (Text::list((0..game.players().len()).map(|seat| game.player_name(seat))), game.ply());
    text!("{players}; move {ply}", "{players}／{ply}手目", "{players}；第{ply}步"; players)
}

pub(crate) fn nothing_to_undo() -> Text {
    text!("Nothing to undo.", "戻せる手がありません。", "没有可以撤销的着法。")
}

pub(crate) fn nothing_to_redo() -> Text {
    text!("Nothing to redo.", "やり直せる手がありません。", "没有可以重做的着法。")
}

pub(crate) fn no_hint_now() -> Text {
    text!("Hints come on your turn.", "ヒントは自分の番に出せます。", "轮到你时才能提示。")
}

/// Text from outside, with nothing in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}
