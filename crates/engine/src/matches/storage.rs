//! Writing a match to a record, and replaying a record into a match.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::builder::check_players;
use super::{CHECKPOINT_SPACING, History, Match, NodeId, ROOT};
use crate::base::{Error, ErrorKind, Sort, Text};
use crate::catalog::Catalog;
use crate::record::{Comment, GameResult, Place, Player, Reason, Record, Seating, Variation, too_many_moves};
use crate::rules::Position;
use crate::tr;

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
        record.review = self.kept_review().cloned();
        let (end, position) = self.main_end();
        record.result = Some(self.result_at(end, &position));
        record.clock = self.clock;
        record.turn_ms = self.turn_ms();
        record.departures = self.departures_before(end);
        let times = || self.history.main_line(ROOT).map(|node| self.history.node(node).ms);
        if self.clock.is_some() || times().any(|ms| ms > 0) {
            record.times = times().collect();
        }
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
            let message =
                tr!("rules version {rules} is newer than this program plays ({newest}); update Teban", rules, newest);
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
        game.set_kept_review(record.review.clone());

        let lines = read_lines(&mut game.history, record, game.players.len())?;
        let last = game.check_moves(&lines)?;
        game.read_sitting(record, &lines[0])?;
        if let Some(stated) = &record.result {
            check_result(stated, &game.result_at(lines[0].nodes[record.moves.len()], &last), record.moves.len())?;
        }
        let cursor = record.cursor.unwrap_or(Place::new(0, record.moves.len()));
        let end = lines.get(cursor.line).and_then(|line| line.nodes.last()).ok_or_else(|| no_such_place(cursor))?;
        game.line = game.history.path(*end);
        if cursor.ply > game.line.len() {
            return Err(no_such_place(cursor));
        }
        if cursor.line != 0 {
            game.checkpoints.truncate(1);
            game.keep_main_line();
        }
        if cursor == Place::new(0, record.moves.len()) {
            (game.ply, game.position) = (cursor.ply, last);
        } else {
            game.seek(cursor.ply);
        }
        game.set_turn_ms(record.turn_ms);
        Ok(game)
    }

    /// Takes a record's clock, times and departures.
    fn read_sitting(&mut self, record: &Record, main: &Line) -> Result<(), Error> {
        self.set_clock(record.clock)?;
        // Times past the last move belong to moves that were cut off.
        for (&node, &ms) in main.nodes[1..].iter().zip(&record.times) {
            self.history.set_ms(node, ms);
        }
        for &departure in &record.departures {
            self.check_seat(departure.seat)?;
            let node = main.nodes.get(departure.ply).ok_or_else(|| no_such_place(Place::new(0, departure.ply)))?;
            let is_twice = self.departures.iter().any(|(_, known)| known.seat == departure.seat);
            if is_twice || self.departures.len() + 2 >= self.players.len() {
                return Err(malformed(tr!("a seat leaves twice, or play goes on with fewer than two seats")));
            }
            self.departures.push((*node, departure));
        }
        Ok(())
    }

    /// The last position of the main line.
    pub(crate) fn main_end(&self) -> (NodeId, Position) {
        let shared = self.variation_start().unwrap_or(self.line.len());
        let (mut end, mut position) = (self.node_at(shared), self.position_at(shared));
        for node in self.history.main_line(end) {
            self.replay(&mut position, node);
            end = node;
        }
        (end, position)
    }

    /// How the main line ends.
    pub(crate) fn main_result(&self) -> GameResult {
        let (end, position) = self.main_end();
        self.result_at(end, &position)
    }

    fn result_at(&self, end: NodeId, position: &Position) -> GameResult {
        match (self.standings(end, position), self.history.stops.get(&end)) {
            (Some((scores, _)), _) => GameResult::new(Reason::Rules, scores),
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
                if node == followed_end
                    || history.comments.contains_key(&node)
                    || history.annotations.contains_key(&node)
                {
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
        record.comments.order_by_key(|comment| (comment.at.line, comment.at.ply));
        record.annotations = history.placed_annotations(&places);
        let cursor = Place::new(places.get(&followed_end).map_or(0, |place| place.line), self.ply);
        record.cursor = (cursor != Place::new(0, record.moves.len())).then_some(cursor);
    }

    /// Plays every line through the rules, the main line first. It keeps that line's checkpoints,
    /// and returns its last position.
    fn check_moves(&mut self, lines: &[Line]) -> Result<Position, Error> {
        let mut main_end = None;
        // Variations from one position share it, so that many of them take little memory.
        let mut waiting = vec![(ROOT, Rc::new(self.position.clone()), 0)];
        while let Some((mut node, start, mut ply)) = waiting.pop() {
            let mut position = Rc::unwrap_or_clone(start);
            loop {
                if node != ROOT {
                    let mover = position.turn();
                    let played = position.play_choice(&self.history.node(node).id);
                    let choice = played.map_err(|error| on_line(error.at_step(ply), lines, node))?;
                    self.history.describe(node, mover, choice.automated);
                    if main_end.is_none() && ply % CHECKPOINT_SPACING == 0 {
                        self.checkpoints.push(position.clone());
                    }
                }
                if let Some((stop, scores)) =
                    self.history.stops.get(&node).and_then(|stop| Some((stop, position.scores()?)))
                {
                    let played = GameResult::new(Reason::Rules, scores);
                    check_result(stop, &played, ply).map_err(|error| on_line(error, lines, node))?;
                }
                let next = self.history.main_child(node);
                let mut fork = None;
                for other in self.history.children(node).filter(|&child| Some(child) != next) {
                    waiting.push((other, Rc::clone(fork.get_or_insert_with(|| Rc::new(position.clone()))), ply + 1));
                }
                let Some(next) = next else { break };
                (node, ply) = (next, ply + 1);
            }
            main_end.get_or_insert(position);
        }
        Ok(main_end.unwrap_or_else(|| self.position.clone()))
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
    let mut lines = vec![read_line(history, (ROOT, None), 0, &record.moves, record.result.as_ref(), seats)?];
    // Kept aside, because walking the siblings for each of many variations would be quadratic.
    let mut youngest: HashMap<NodeId, NodeId> = HashMap::new();
    let mut tried: HashSet<(NodeId, &str)> = HashSet::new();
    for variation in &record.variations {
        let from = find(&lines, variation.from)?;
        let eldest = history.children(from).next();
        let goes_on = eldest.is_some() || history.stops.contains_key(&from);
        let is_eldest = |id: &str| eldest.is_some_and(|eldest| *history.node(eldest).id == *id);
        if !goes_on || variation.moves.first().is_none_or(|id| is_eldest(id) || !tried.insert((from, id))) {
            let line = lines.len();
            return Err(malformed(tr!("variation {line} does not differ from the line that it leaves", line)));
        }
        let fork = (from, youngest.get(&from).copied().or(eldest));
        let line = read_line(history, fork, variation.from.ply, &variation.moves, variation.result.as_ref(), seats)?;
        youngest.insert(from, line.nodes[1]);
        lines.push(line);
    }
    for comment in &record.comments {
        history.add_comment(find(&lines, comment.at)?, &comment.text);
    }
    for annotated in &record.annotations {
        history.annotate(find(&lines, annotated.at)?, |annotation| annotation.clone_from(&annotated.with));
    }
    Ok(lines)
}

fn read_line(
    history: &mut History,
    (from, mut youngest): (NodeId, Option<NodeId>),
    first_ply: usize,
    moves: &[String],
    result: Option<&GameResult>,
    seats: usize,
) -> Result<Line, Error> {
    let mut nodes = vec![from];
    let mut end = from;
    for id in moves {
        end = history.add_after(end, youngest.take(), id);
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
    Err(malformed(tr!("the result needs a reason outside the rules and a score for each seat")))
}

fn malformed(message: Text) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

fn check_result(stated: &GameResult, played: &GameResult, ply: usize) -> Result<(), Error> {
    if stated == played {
        return Ok(());
    }
    let tell = |GameResult { reason, scores }: &GameResult| {
        let scores: String = scores.iter().take(8).map(|score| format!(" {score}")).collect();
        format!("{reason:?}{scores}").to_lowercase()
    };
    let (stated, played) = (tell(stated), tell(played));
    let message = tr!("the stated result ({stated}) contradicts the moves ({played})", stated, played);
    Err(malformed(message).at_step(ply))
}

fn no_such_place(Place { line, ply }: Place) -> Error {
    malformed(tr!("line {line} has no position at ply {ply}", line, ply))
}

/// Names the variation that `node` is on, if it is not on the main line.
fn on_line(error: Error, lines: &[Line], node: NodeId) -> Error {
    // Nodes are numbered in the order of their lines.
    match lines.partition_point(|line| line.nodes.last() < Some(&node)) {
        0 => error,
        line => error.reword(|cause| tr!("in variation {line}, {cause}", line; cause)),
    }
}
