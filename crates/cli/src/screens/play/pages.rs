//! The pages that open over a game: rules and keys, all the moves, and what is in the piles.

use teban_engine::scene::{CardsRole, Part, Scene};
use teban_engine::{Entry, Lang, Match, Text, text};

use crate::listings::columns;
use crate::screens::Reader;
use crate::ui::Flow;

/// The list of moves starts no further back than this; a replay shows the rest.
const MOST_MOVES: usize = 5000;

/// Every command, with its key.
pub(super) fn commands() -> Vec<(char, Text)> {
    vec![
        ('h', text!("Hint", "ヒント", "提示")),
        ('u', text!("Undo", "待った", "撤销")),
        ('r', text!("Redo", "やり直す", "重做")),
        ('/', text!("Type a move", "手を入力する", "输入着法")),
        ('m', text!("List the moves", "棋譜を見る", "查看棋谱")),
        ('i', text!("Look into the piles", "カードの山を見る", "查看牌堆")),
        ('s', text!("Change a player", "プレイヤーを交代する", "更换玩家")),
        ('p', text!("Pause", "一時停止", "暂停")),
        ('+', text!("Faster", "速く", "加快")),
        ('-', text!("Slower", "遅く", "减慢")),
        ('x', text!("Resign", "投了する", "认输")),
        ('n', text!("Play again", "もう一度遊ぶ", "再来一局")),
        ('v', text!("Review a finished game", "終わった対局を検討する", "复盘已结束的对局")),
        ('t', text!("Table, odds or memory", "必勝表・確率・記憶", "必胜表、概率或记忆")),
        ('?', text!("Rules and keys", "ルールとキー", "规则和按键")),
        ('q', text!("Quit", "終了する", "退出")),
    ]
}

pub(in crate::screens) fn help(entry: &Entry, lang: Lang) -> Flow {
    let basics = [
        ("←↑↓→", text!("Move, or pick stones", "移動、石を選ぶ", "移动、选石子")),
        ("Enter", text!("Choose; skip a pause", "決定、待ちを飛ばす", "确定、跳过停顿")),
        ("1-9", text!("Choose by number", "番号で選ぶ", "按编号选择")),
        ("Tab", text!("Go to the buttons", "ボタンへ移る", "移到按钮")),
        ("Esc", text!("Back to the menu", "メニューに戻る", "返回菜单")),
        ("o", text!("All commands", "コマンド一覧", "全部命令")),
    ];
    let keys: Vec<(String, Text)> = basics
        .map(|(key, what)| (key.to_owned(), what))
        .into_iter()
        .chain(commands().into_iter().map(|(key, what)| (key.into(), what)))
        .collect();
    let (left, right) = keys.split_at(keys.len() / 2);
    let rows: Vec<[String; 4]> = std::iter::zip(left, right)
        .map(|(left, right)| {
            [left.0.clone(), left.1.get(lang).to_owned(), format!("    {}", right.0), right.1.get(lang).to_owned()]
        })
        .collect();
    let (info, heading) =
        (entry.info(), text!("Keys (the mouse works too)", "キー（マウスも使えます）", "按键（也可使用鼠标）"));
    let page = format!("{}\n\n# {}\n{}", info.rules.get(lang), heading.get(lang), columns(&rows, 4).join("\n"));
    Reader::new(info.name.clone(), page.trim_start().to_owned()).open()
}

pub(super) fn moves_title() -> Text {
    text!("Moves", "棋譜", "棋谱")
}

/// The first `shown` steps, which leave out one whose animation is still running.
pub(super) fn moves(game: &Match, shown: usize, lang: Lang) -> Flow {
    let steps = game.steps(shown.saturating_sub(MOST_MOVES)..shown, game.viewer());
    let page = steps.iter().map(|step| format!("{:>3}. {}\n", step.number, step.summary().get(lang))).collect();
    Reader::new(moves_title(), page).at_end().open()
}

pub(super) fn piles_title() -> Text {
    text!("Piles", "カードの山", "牌堆")
}

pub(super) fn stacks(scene: &Scene, lang: Lang) -> Flow {
    let mut page = String::new();
    for part in &scene.parts {
        let Part::Cards(row) = part else { continue };
        if row.role == CardsRole::Stack {
            let cards = row.cards.iter().map(|card| {
                let effect = card.text.as_ref().map_or("", |text| text.get(lang));
                [card.count.to_string(), card.name.get(lang).to_owned(), effect.to_owned()]
            });
            let lines: String = columns(&cards.collect::<Vec<_>>(), 3).into_iter().map(|line| line + "\n").collect();
            page += &format!("# {} ({})\n{lines}\n", row.title.get(lang), row.total());
        }
    }
    Reader::new(piles_title(), page).open()
}
