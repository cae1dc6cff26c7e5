//! Teban's own records: their limits, and what can be saved from a damaged one.

use serde::de::IgnoredAny;

use super::import::note_ignored;
use super::{Opened, Reader, Refusal, at_line, cut_short};
use crate::base::{Error, ErrorKind};
use crate::catalog::Catalog;
use crate::matches::Match;
use crate::record::{Record, structure};

pub(super) fn read(reader: &Reader<'_>, json: &str) -> Result<Opened, Refusal> {
    let record = Record::from_json(json).map_err(|error| match error.kind() {
        ErrorKind::Malformed => {
            let (error, sound) = find_damage(json, error);
            refuse(reader.catalog, error, Record::from_json(&close(sound)).ok())
        }
        _ => error.into(),
    })?;
    check(reader, record)
}

pub(super) fn check(reader: &Reader<'_>, mut record: Record) -> Result<Opened, Refusal> {
    // Teban writes every option that has a default, so only a record from elsewhere leaves one out.
    let specs = reader.catalog.get(&record.game).map(|entry| entry.info().options.as_slice()).unwrap_or_default();
    for key in specs.iter().filter(|spec| spec.default.is_some()).map(|spec| spec.key) {
        let is_stated = record.options.iter().any(|(stated, _)| stated.eq_ignore_ascii_case(key));
        if let Some(supplied) = reader.options.get(key).filter(|_| !is_stated) {
            record.options.set(key, supplied.clone());
        }
    }
    let game = load(reader.catalog, record).map_err(|refused| refuse(reader.catalog, refused.0, Some(refused.1)))?;
    let mut notes = Vec::new();
    note_ignored(&reader.options, game.options(), &mut notes);
    Ok(Opened { game, notes })
}

fn refuse(catalog: &Catalog, error: Error, record: Option<Record>) -> Refusal {
    let damaged = matches!(error.kind(), ErrorKind::Malformed | ErrorKind::IllegalMove);
    let beginning = record.filter(|_| damaged).and_then(|record| beginning(catalog, record));
    Refusal { error, beginning: beginning.map(Box::new), notes: Vec::new() }
}

/// Ids are tried as they are first, because an outside game's may have capitals.
fn load(catalog: &Catalog, mut record: Record) -> Result<Match, Box<(Error, Record)>> {
    let error = match Match::load(catalog, &record) {
        Ok(game) => return Ok(game),
        Err(error) => error,
    };
    let has_capitals = |ids: &[String]| ids.iter().any(|id| id.bytes().any(|byte| byte.is_ascii_uppercase()));
    let worth_trying = has_capitals(&record.moves) || record.variations.iter().any(|line| has_capitals(&line.moves));
    if error.kind() != ErrorKind::IllegalMove || !worth_trying {
        return Err(Box::new((error, record)));
    }
    let original = record.clone();
    let in_variations = record.variations.iter_mut().flat_map(|variation| &mut variation.moves);
    record.moves.iter_mut().chain(in_variations).for_each(|id| id.make_ascii_lowercase());
    Match::load(catalog, &record)
        .map_err(|folded| Box::new(if folded.step() > error.step() { (folded, record) } else { (error, original) }))
}

/// The record without its result; failing that, its main line as far as it is legal.
fn beginning(catalog: &Catalog, mut record: Record) -> Option<Match> {
    (record.result, record.cursor) = (None, None);
    if let Ok(game) = Match::load(catalog, &record) {
        return Some(game).filter(|game| game.line().len() > 0);
    }
    record.variations.clear();
    let comments = std::mem::take(&mut record.comments);
    let mut annotations = std::mem::take(&mut record.annotations);
    if let Err(error) = Match::load(catalog, &record) {
        record.moves.truncate(error.step()?.saturating_sub(1));
        record.departures.retain(|departure| departure.ply <= record.moves.len());
    }
    let kept = comments.into_iter().filter(|comment| comment.at.line == 0 && comment.at.ply <= record.moves.len());
    record.comments = kept.collect();
    annotations.retain(|annotated| annotated.at.line == 0 && annotated.at.ply <= record.moves.len());
    record.annotations = annotations;
    Match::load(catalog, &record).ok().filter(|game| game.line().len() > 0)
}

/// The error in its clearest words, and the text before any fault of syntax.
fn find_damage(json: &str, error: Error) -> (Error, &str) {
    let Err(syntax) = serde_json::from_str::<IgnoredAny>(json) else {
        return (error, "");
    };
    if syntax.is_eof() {
        return (at_line(cut_short(), syntax.line()), json);
    }
    let lines_before = json.split_inclusive('\n').take(syntax.line().saturating_sub(1));
    let end = lines_before.map(str::len).sum::<usize>() + syntax.column().saturating_sub(1);
    (error, (0..=end).rev().find_map(|end| json.get(..end)).unwrap_or_default())
}

/// Cuts unfinished JSON after its last whole key or list item, and closes it.
fn close(json: &str) -> String {
    let (mut open, mut cut) = (Vec::new(), (0, ""));
    for (at, byte) in structure(json) {
        match (byte, open.as_slice()) {
            (b'{' | b'[', _) => open.push(byte),
            (b']' | b'}', b"{[" | b"{{") => {
                open.pop();
                cut = (at + 1, "}");
            }
            (b']' | b'}', _) => drop(open.pop()),
            (b',', b"{") => cut = (at, "}"),
            (b',', b"{[") => cut = (at, "]}"),
            (b'"', b"{[") => cut = (at + 1, "]}"),
            _ => {}
        }
    }
    format!("{}{}", &json[..cut.0], cut.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_departure_after_the_damage_does_not_cost_the_beginning() {
        let json = r#"{"format": 1, "game": "tictactoe", "rules": 1, "moves": ["b2", "a1", "b2"],
            "departures": [{"seat": 0, "ply": 3, "reason": "time"}]}"#;
        let refusal = read(&Reader::new(&Catalog::builtin()), json).unwrap_err();
        assert_eq!(refusal.beginning.unwrap().record().moves, ["b2", "a1"]);
    }
}
