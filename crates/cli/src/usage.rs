//! `--help` in the player's language.

use std::env;

use clap::builder::StyledStr;
use clap::{Command, Parser};
use teban_engine::{Lang, Text, text};

use crate::context::locale_lang;

/// Parses this process's arguments, or else prints help or the fault and exits.
pub(crate) fn parse<Arguments: Parser>() -> Arguments {
    let words: Vec<String> = env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let mut words = words.iter().flat_map(|word| word.split('=')).skip_while(|&word| word != "--lang");
    let lang = words.nth(1).and_then(Lang::from_tag).unwrap_or_else(locale_lang);
    let matches = translate(Arguments::command(), lang, &translations()).get_matches();
    Arguments::from_arg_matches(&matches).unwrap_or_else(|fault| fault.exit())
}

fn translate(command: Command, lang: Lang, known: &[Text]) -> Command {
    let find = |english: Option<&StyledStr>| {
        let english = english?.to_string();
        let text = known.iter().find(|text| text.get(Lang::En) == english);
        Some(text.map_or(english, |text| text.get(lang).to_owned()))
    };
    let about = find(command.get_about());
    let command = command.mut_subcommands(|subcommand| translate(subcommand, lang, known)).mut_args(|argument| {
        find(argument.get_help()).into_iter().fold(argument, |argument, help| argument.help(help))
    });
    about.into_iter().fold(command, |command, about| command.about(about))
}

/// Each line of help, found by its English.
#[rustfmt::skip]
fn translations() -> Vec<Text> {
    vec![
        text!("Turn-based games in the terminal. With no command, opens the menu", "ターミナルで遊ぶターン制ゲーム。コマンドなしでメニューを開きます", "在终端里玩回合制游戏。不带命令则打开菜单"),
        text!("Start a game", "ゲームを始める", "开始游戏"),
        text!("Go on with a saved game", "保存した対局を続ける", "继续已保存的对局"),
        text!("List the games, with their options and opponents", "ゲームとそのオプション・対戦相手を一覧する", "列出游戏及其选项和对手"),
        text!("Show your results by game and level", "ゲームと強さごとの成績を表示する", "按游戏和难度显示战绩"),
        text!("Answer JSON requests about positions, one a line", "局面についてのJSONの問い合わせに1行ずつ答える", "逐行回答关于局面的JSON请求"),
        text!("The language: en, ja or zh [default: from the settings, then the locale]", "言語: en、ja、zh [既定: 設定、なければロケール]", "语言：en、ja或zh [默认：按设置，其次按区域]"),
        text!("Draw with ASCII characters only", "ASCII文字だけで描く", "只用ASCII字符绘制"),
        text!("Line mode: plain text out, one move a line in, no pauses", "行モード: 文字だけを出力し、1行に1手を読み、待ち時間なし", "行模式：输出纯文本，每行读入一步，不停顿"),
        text!("A record, which is saved to as play goes on [default: the latest unfinished game]", "棋譜ファイル。続きもここに保存する [既定: 最後に中断した対局]", "棋谱文件，之后的着法也保存在其中 [默认：最近未完成的对局]"),
        text!("The game, as `games` lists it [default: ask]", "`games`に載っているゲーム [既定: たずねる]", "`games`列出的游戏 [默认：询问]"),
        text!("Set an option of the game", "ゲームのオプションを指定する", "设置游戏选项"),
        text!("Start from a named set of options", "プリセットのオプションを使う", "使用预设的选项"),
        text!("Who sits in each seat, such as human,best", "各席のプレイヤー（例: human,best）", "各座位的玩家，例如human,best"),
        text!("Fix the luck", "乱数のシードを決める", "固定随机种子"),
        text!("Save to this file; if it holds a game of this kind, go on with that", "このファイルに保存する。同じゲームの棋譜があればその続きから", "保存到此文件；若其中已有同一游戏的棋谱则继续该局"),
    ]
}
