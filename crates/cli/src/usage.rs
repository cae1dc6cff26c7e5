//! `--help` in the player's language.

use std::env;

use clap::builder::StyledStr;
use clap::{Command, Parser};
use teban_engine::{Lang, Text, text};

use crate::context::locale_lang;

/// Parses this process's arguments, or else prints help or the fault and exits. `more` has the
/// translations of another program's help.
pub fn parse<Arguments: Parser>(more: Vec<Text>) -> Arguments {
    let words: Vec<String> = env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let mut words = words.iter().flat_map(|word| word.split('=')).skip_while(|&word| word != "--lang");
    let lang = words.nth(1).and_then(Lang::from_tag).unwrap_or_else(locale_lang);
    let matches = translate(Arguments::command(), lang, &[translations(), more].concat()).get_matches();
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
        text!("Print the tree of every game played; walk, train, export, import or reset it", "対局の記憶を木で表示する。たどる・学習・書き出し・読み込み・消去もできる", "以树状显示所有对局的记忆；也可浏览、训练、导出、导入或重置"),
        text!("Show the wins, draws and losses of each move, and what the learner thinks of it", "各手の勝敗数と、学習者の評価を表示する", "显示每步的胜、和、负以及学习者的评价"),
        text!("The moves to follow first, such as b2 a3", "先にたどる手（例: b2 a3）", "先走的着法，例如b2 a3"),
        text!("Let the learner play itself, and print its learning curve", "学習者に自己対局させ、学習曲線を表示する", "让学习者自我对弈并显示学习曲线"),
        text!("The most games to play [default: until nothing is left to try]", "対局数の上限 [既定: 試す手がなくなるまで]", "最多对局数 [默认：直到无可尝试]"),
        text!("Fix the games that it plays", "対局の乱数を固定する", "固定对局的随机种子"),
        text!("Write the memory as JSON", "記憶をJSONで書き出す", "将记忆导出为JSON"),
        text!("[default: standard output]", "[既定: 標準出力]", "[默认：标准输出]"),
        text!("Add the games of an exported file", "書き出したファイルの対局を加える", "加入导出文件中的对局"),
        text!("Forget every game", "すべての対局を忘れる", "忘记所有对局"),
        text!("Work out the exact odds of a medal machine", "メダル機の確率を厳密に計算する", "精确计算代币机的概率"),
        text!("The game [default: the first that has odds]", "ゲーム [既定: 確率を計算できる最初のもの]", "游戏 [默认：第一个可计算概率的]"),
        text!("How many games are played, unless the medals run out", "遊ぶ回数（メダルが尽きればそこまで）", "玩的局数（代币用完则提前结束）"),
        text!("Find the win_chance that pays back this much, such as 85%", "この還元率（例: 85%）になるwin_chanceを求める", "求出达到此返还率（如85%）的win_chance"),
        text!("Print the figures and the whole distribution as JSON", "数値と分布全体をJSONで出力する", "以JSON输出数值和完整分布"),
        text!("Show the medals that you keep between games", "持ち越しているメダルを表示する", "显示你在各局之间保留的代币"),
        text!("Give them up, and start as a newcomer", "メダルを手放して最初からやり直す", "放弃代币，从头开始"),
        text!("Print a game's table of winning moves", "必勝手の表を表示する", "显示必胜着法表"),
        text!("The game [default: the first that has a table]", "ゲーム [既定: 表のある最初のもの]", "游戏 [默认：第一个有表的]"),
        text!("Have opponents play a series of games", "コンピューター同士を連戦させる", "让电脑对手进行系列对局"),
        text!("The game, as `games` lists it", "`games`に載っているゲーム", "`games`列出的游戏"),
        text!("An opponent for each seat, such as best,hard; they take turns to start", "各席の対戦相手（例: best,hard）。先手は交代する", "各座位的对手，例如best,hard；轮流先手"),
        text!("How many games to play", "対局数", "对局数"),
        text!("Fixes the result, on any number of threads", "スレッド数によらず結果を固定する", "固定结果，与线程数无关"),
        text!("The most nodes for a move [default: each opponent's own]", "1手あたりのノード数の上限 [既定: 相手ごとの値]", "每步最多节点数 [默认：各对手自定]"),
        text!("Start each game with so many random moves", "各対局の最初のこの手数をランダムに指す", "每局开始时随机走这么多步"),
        text!("How many games to play at once [default: one for each core]", "同時に進める対局数 [既定: コア数]", "同时进行的对局数 [默认：每核一局]"),
        text!("Write each game's record into this folder", "各対局の棋譜をこのフォルダーに書き出す", "将每局棋谱写入此目录"),
        text!("Print JSON", "JSONで出力する", "输出JSON"),
        text!("Solve a small game exactly, and count its positions", "小さなゲームを完全に解き、局面を数える", "精确求解小型游戏并统计局面数"),
        text!("Solve the position after these moves, chance moves included", "これらの手（運の手も含む）のあとの局面を解く", "求解这些着法（含随机着法）之后的局面"),
        text!("Give up past this many positions", "局面がこの数を超えたらあきらめる", "局面超过此数则放弃"),
    ]
}
