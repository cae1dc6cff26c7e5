//! `--help` in the player's language.

use teban_engine::{Text, text};

/// Each line of help that `teban` does not have too, found by its English.
#[rustfmt::skip]
pub(crate) fn translations() -> Vec<Text> {
    vec![
        text!("Watch, verify, review and convert saved games. With no file, lists yours", "棋譜の再生・検査・検討・変換。ファイルなしで自分の対局を一覧します", "观看、校验、复盘和转换棋谱。不带文件则列出你的对局"),
        text!("A record, SGF, psq or rec file, a link, a list of moves, or - for standard input", "棋譜・SGF・psq・recのファイル、リンク、手順、または標準入力の -", "棋谱、SGF、psq或rec文件，链接，着法列表，或表示标准输入的 -"),
        text!("Print the game as text, even on a terminal", "端末でも文字だけで出力する", "即使在终端中也以纯文本输出"),
        text!("In text, show the table after every move", "文字出力で、1手ごとに盤面を表示する", "纯文本输出时每步之后显示局面"),
        text!("Check files and folders; the exit status is 1 if any game is bad", "ファイルやフォルダーを検査する。異常があれば終了コードは1", "校验文件和目录；有异常时退出码为1"),
        text!("Files, or folders to search [default: standard input]", "ファイル、または調べるフォルダー [既定: 標準入力]", "文件或要搜索的目录 [默认：标准输入]"),
        text!("Print one JSON object, with a result for every game", "全対局の結果を1つのJSONで出力する", "以一个JSON对象输出每局的结果"),
        text!("Find the mistakes, and the move that lost the game", "疑問手と敗着を見つける", "找出失误和败着"),
        text!("The game [default: standard input]", "棋譜 [既定: 標準入力]", "棋谱 [默认：标准输入]"),
        text!("Search this many nodes in each position [default: the opponent's own budget]", "各局面で読むノード数 [既定: 相手ごとの値]", "每个局面搜索的节点数 [默认：对手自定]"),
        text!("Write a game in another format", "棋譜を別の形式で書き出す", "将棋谱写成其他格式"),
        text!("json, sgf, psq, moves, svg or link [default: from the name of the output]", "json、sgf、psq、moves、svg、link [既定: 出力ファイル名から]", "json、sgf、psq、moves、svg或link [默认：按输出文件名]"),
        text!("Write to this file, not to standard output", "標準出力ではなくこのファイルに書く", "写入此文件而非标准输出"),
        text!("Open an empty analysis board, with live best lines", "空の検討盤を開き、最善手順を表示する", "打开空的分析棋盘并实时显示最佳着法"),
        text!("The rule, where a file does not say: freestyle, standard or renju", "ファイルに記載がないときのルール: freestyle、standard、renju", "文件未注明时的规则：freestyle、standard或renju"),
        text!("The board's size, where a file does not say", "ファイルに記載がないときの盤の大きさ", "文件未注明时的棋盘大小"),
        text!("The game that a list of moves belongs to [default: gomoku]", "手順がどのゲームのものか [既定: gomoku]", "着法列表所属的游戏 [默认：gomoku]"),
        text!("Any other option that a file leaves out", "ファイルに記載のない、その他のオプション", "文件未注明的其他选项"),
        text!("Which game of a collection to use, from 1", "複数の対局があるとき何局目を使うか（1から）", "文件含多局时使用第几局（从1起）"),
        text!("Go on with the valid beginning of a game that is damaged", "壊れた棋譜の有効な部分までを使う", "使用已损坏棋谱中有效的开头部分"),
    ]
}
