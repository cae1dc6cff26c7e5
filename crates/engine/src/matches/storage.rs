//! Writing a match to a record, and replaying a record into a match.

use std::collections::HashMap;

use super::builder::check_players;
use super::{History, Match, NodeId, ROOT};
use crate::record::{Comment, GameResult, Place, Reason, Record, Seating, Variation};
use crate::{Catalog, Error, ErrorKind, Player, Text, Turn, text};

impl Match {
    /// The record of the match, with all its lines.
    pub fn record(&self) -> Record {
        let info = self.entry.info();
        let mut record = Record::new(info.id, self.options.clone());
        record.rules = info.version;
        record.seed = self.seed;
        record.players = self.players.clone();
        record.seating = self.seating;
        record.assisted = self.assisted;
        record.tags = self.tags.clone();
        record.result = Some(self.main_result());
        self.write_lines(&mut record);
        record
    }

    /// Replays and checks a record. No generator or opponent is run.
    ///
    /// # Errors
    /// If the game is unknown or its rules are newer, an option or a move is refused, or the
    /// record contradicts itself. A refused move comes with its [step](Error::step).
    pub fn load(catalog: &Catalog, record: &Record) -> Result<Match, Error> {
        let entry = catalog.get(&record.game)?;
        let (rules, newest) = (record.rules, entry.info().version);
        if rules > newest {
            let message = text!(
                "rules version {rules} is newer than this program plays ({newest}); update Teban",
                "ルールのバージョン{rules}は新しすぎます（対応は{newest}まで）。Tebanを更新してください",
                "规则版本{rules}太新（最高支持{newest}），请更新Teban"
            );
            return Err(Error::new(ErrorKind::NewerVersion, message));
        }
        let mut game = Match::builder(entry).options(record.options.clone()).seed(record.seed).build()?;
        if record.players.is_empty() {
            game.players.fill(Player::Human);
        } else {
            check_players(entry, &record.players, game.players.len())?;
            game.players = record.players.clone();
        }
        game.seating = if game.only_person().is_some() { record.seating } else { Seating::Fixed };
        game.assisted = record.assisted;
        game.tags = record.tags.clone();

        let lines = read_lines(&mut game.history, record, game.players.len())?;
        game.check_moves()?;
        let cursor = record.cursor.unwrap_or(Place::new(0, record.moves.len()));
        let end = lines.get(cursor.line).and_then(|line| line.nodes.last()).ok_or_else(|| no_such_place(cursor))?;
        game.line = game.history.path(*end);
        if cursor.ply > game.line.len() {
            return Err(no_such_place(cursor));
        }
        game.seek(cursor.ply);
        if cursor.line != 0 {
            game.branched_at = Some(NodeId::MAX);
        }
        game.check_result(record)?;
        Ok(game)
    }

    fn main_result(&self) -> GameResult {
        let shared = self.variation_start().unwrap_or(self.line.len());
        let (mut end, mut position) = (self.node_at(shared), self.position_at(shared));
        for node in self.history.main_line(end) {
            self.replay(&mut position, node);
            end = node;
        }
        match (position.scores(), self.history.stops.get(&end)) {
            (Some(scores), _) => GameResult::new(Reason::Rules, scores),
            (None, Some(stop)) => stop.clone(),
            (None, None) => GameResult::new(Reason::Unfinished, Vec::new()),
        }
    }

    fn write_lines(&self, record: &mut Record) {
        let history = &self.history;
        let followed_end = self.node_at(self.line.len());
        let mut places: HashMap<NodeId, Place> = HashMap::new();
        // Each line waits here as its first node, and the position before that.
        let mut waiting = vec![(ROOT, Place::new(0, 0))];
        let mut line = 0;
        while let Some(&(first, from)) = waiting.get(line) {
            let mut moves = Vec::new();
            let mut result = None;
            for node in [first].into_iter().chain(history.main_line(first)) {
                if node != ROOT {
                    moves.push(history.node(node).id.to_string());
                }
                let place = Place::new(line, from.ply + moves.len());
                if node == followed_end || history.comments.contains_key(&node) {
                    places.insert(node, place);
                }
                result = history.stops.get(&node).cloned();
                waiting.extend(history.children(node).skip(usize::from(result.is_none())).map(|child| (child, place)));
            }
            match line {
                0 => record.moves = moves,
                _ => record.variations.push(Variation { from, moves, result }),
            }
            line += 1;
        }
        let comment = |(node, text): (&NodeId, &String)| Some(Comment::new(*places.get(node)?, text.clone()));
        record.comments = history.comments.iter().filter_map(comment).collect();
        record.comments.sort_by_key(|comment| (comment.at.line, comment.at.ply));
        let cursor = Place::new(places.get(&followed_end).map_or(0, |place| place.line), self.ply);
        record.cursor = (cursor != Place::new(0, record.moves.len())).then_some(cursor);
    }

    /// Plays every line through the rules, the main line first.
    fn check_moves(&mut self) -> Result<(), Error> {
        let start = &self.position;
        let mut waiting: Vec<_> = Vec::from([(ROOT, start.clone(), 0, true)]);
        while let Some((mut node, mut position, mut ply, main)) = waiting.pop() {
            loop {
                if node != ROOT {
                    let mover = position.turn();
                    let played = position.play_choice(&self.history.node(node).id);
                    let choice =
                        played.map_err(|error| if main { error } else { in_variation(&error) }.at_step(ply))?;
                    self.history.describe(node, mover, choice.automated);
                }
                if position.turn() == Turn::Over && self.history.stops.contains_key(&node) {
                    return Err(contradiction().at_step(ply));
                }
                let next = self.history.main_child(node);
                let others = self.history.children(node).filter(|&child| Some(child) != next);
                waiting.extend(others.map(|child| (child, position.clone(), ply + 1, false)));
                let Some(next) = next else { break };
                (node, ply) = (next, ply + 1);
            }
        }
        Ok(())
    }

    fn check_result(&self, record: &Record) -> Result<(), Error> {
        match &record.result {
            Some(result) if *result != self.main_result() => Err(contradiction().at_step(record.moves.len())),
            _ => Ok(()),
        }
    }
}

/// The positions of one line of a record, starting with the one that it leaves from.
struct Line {
    first_ply: usize,
    nodes: Vec<NodeId>,
}

fn read_lines(history: &mut History, record: &Record, seats: usize) -> Result<Vec<Line>, Error> {
    let in_variations: usize = record.variations.iter().map(|variation| variation.moves.len()).sum();
    if record.moves.len() + in_variations > Record::MAX_MOVES {
        return Err(too_many_moves());
    }
    let find = |lines: &[Line], place: Place| {
        let node = lines.get(place.line).and_then(|line| line.nodes.get(place.ply.checked_sub(line.first_ply)?));
        node.copied().ok_or_else(|| no_such_place(place))
    };
    let mut lines = vec![read_line(history, ROOT, 0, &record.moves, record.result.as_ref(), seats)?];
    for variation in &record.variations {
        let from = find(&lines, variation.from)?;
        let goes_on = history.children(from).next().is_some() || history.stops.contains_key(&from);
        if !goes_on || variation.moves.first().is_none_or(|id| history.child(from, id).is_some()) {
            let line = lines.len();
            return Err(malformed(text!(
                "variation {line} does not differ from the line that it leaves",
                "変化{line}が元の手順と違っていません",
                "变化{line}与原来的着法没有区别"
            )));
        }
        lines.push(read_line(history, from, variation.from.ply, &variation.moves, variation.result.as_ref(), seats)?);
    }
    for comment in &record.comments {
        let text = history.comments.entry(find(&lines, comment.at)?).or_default();
        if !text.is_empty() {
            text.push('\n');
        }
        text.push_str(&comment.text);
    }
    Ok(lines)
}

fn read_line(
    history: &mut History,
    from: NodeId,
    first_ply: usize,
    moves: &[String],
    result: Option<&GameResult>,
    seats: usize,
) -> Result<Line, Error> {
    let mut nodes = vec![from];
    let mut end = from;
    for id in moves {
        end = history.add(end, id);
        nodes.push(end);
    }
    if let Some(stop) = result.filter(|result| !matches!(result.reason, Reason::Rules | Reason::Unfinished)) {
        check_stop(stop, seats)?;
        history.stops.insert(end, stop.clone());
    }
    Ok(Line { first_ply, nodes })
}

pub(super) fn check_stop(result: &GameResult, seats: usize) -> Result<(), Error> {
    if result.scores.len() == seats && !matches!(result.reason, Reason::Rules | Reason::Unfinished) {
        return Ok(());
    }
    Err(malformed(text!(
        "the result needs a reason outside the rules and a score for each seat",
        "結果には終了の理由と各席の得点が必要です",
        "结果需要结束原因和每个座位的得分"
    )))
}

pub(super) fn too_many_moves() -> Error {
    let message =
        text!("a record holds at most 1,000,000 moves", "棋譜は1,000,000手までです", "一份棋谱最多1,000,000步");
    Error::new(ErrorKind::TooLarge, message)
}

fn malformed(message: Text) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

fn contradiction() -> Error {
    malformed(text!(
        "the stated result contradicts the moves",
        "記録された結果が手順と合いません",
        "记录的结果与着法不符"
    ))
}

fn no_such_place(Place { line, ply }: Place) -> Error {
    malformed(text!(
        "line {line} has no position at ply {ply}",
        "手順{line}に{ply}手目の局面はありません",
        "路线{line}没有第{ply}步的局面"
    ))
}

fn in_variation(error: &Error) -> Error {
    let cause = error.message();
    Error::new(error.kind(), text!("in a variation, {cause}", "変化の中で、{cause}", "在变化中，{cause}"; cause))
}
