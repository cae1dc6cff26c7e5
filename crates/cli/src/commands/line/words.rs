//! What a line of input means.

use teban_engine::session::{Command, OfferKind, View, Waiting};
use teban_engine::{Lang, Text, Turn, fold_typed, tr};

/// What a person asks for by a line.
pub(super) enum Wish {
    Nothing,
    Leave,
    Board,
    Help,
    Moves,
    History,
    Send(Command),
    Refused(Text),
}

pub(super) fn read(line: &str, view: &View) -> Wish {
    let typed = fold_typed(line);
    let play = Wish::Send(Command::Play { input: line.to_owned() });
    // A game may have a move with the name of a command.
    if view.moves.contains(&typed) {
        return play;
    }
    let (word, named) = typed.split_once(' ').unwrap_or((&typed, ""));
    let for_seat = |command: fn(usize) -> Command, allowed: &[usize]| match seat_meant(view, named, allowed) {
        Some(seat) => Wish::Send(command(seat)),
        None => Wish::Refused(which_seat(view)),
    };
    let answering = view.offer.as_ref().zip(view.can.answer_offer.first());
    match (word, named, answering) {
        ("", ..) => Wish::Nothing,
        ("quit" | "exit" | "q", "", _) => Wish::Leave,
        ("board" | "clock" | "clocks", "", _) => Wish::Board,
        ("help" | "rules" | "?", "", _) => Wish::Help,
        ("moves", "", _) => Wish::Moves,
        ("history", "", _) => Wish::History,
        ("undo", "", _) => Wish::Send(Command::Undo),
        ("redo", "", _) => Wish::Send(Command::Redo),
        ("hint", "", _) => Wish::Send(Command::Hint),
        ("accept", "", Some((offer, &seat))) => Wish::Send(Command::Offer { seat, kind: offer.kind }),
        ("draw", "", Some((_, &seat))) => Wish::Send(Command::Offer { seat, kind: OfferKind::Draw }),
        ("decline", "", Some((_, &seat))) => Wish::Send(Command::Decline { seat }),
        ("resign", ..) => for_seat(|seat| Command::Resign { seat }, &view.can.resign),
        ("draw", ..) if view.seats.len() > 1 && seat_meant(view, named, &[]).is_some() => {
            for_seat(|seat| Command::Offer { seat, kind: OfferKind::Draw }, &view.can.offer_draw)
        }
        _ if view.waiting == Waiting::Seat => match seat_named(view, &typed) {
            Some(seat) => Wish::Send(Command::ChooseSeat { seat }),
            None => Wish::Refused(which_seat(view)),
        },
        _ => play,
    }
}

/// The seat that was named, or else the person's own, or the one in play.
fn seat_meant(view: &View, named: &str, allowed: &[usize]) -> Option<usize> {
    if !named.is_empty() {
        return seat_named(view, named.trim());
    }
    let in_play = if let Turn::Seat(seat) = view.turn { Some(seat) } else { None };
    view.you.or(in_play).or(allowed.first().copied())
}

fn seat_named(view: &View, typed: &str) -> Option<usize> {
    (0..view.seats.len()).find(|&seat| is_answer(typed, seat + 1, &view.seats[seat].name))
}

fn which_seat(view: &View) -> Text {
    let seats = view.seats.len();
    tr!("Type the number of a seat, from 1 to {seats}.", seats)
}

/// Whether what was typed is an item's number, or its name in any language, or that name's first word.
pub(super) fn is_answer(typed: &str, number: usize, name: &Text) -> bool {
    let mut names = Lang::ALL.iter().map(|&lang| fold_typed(name.get(lang)));
    typed == number.to_string() || names.any(|name| name == typed || name.split(' ').next() == Some(typed))
}

pub(super) fn help(rules: &Text, in_room: bool) -> Text {
    if in_room {
        return tr!("{rules}\n\nType a move, or: moves, board, history, draw, takeback, resign, claim, rematch, quit. Before the start, computer LEVEL fills an open seat."; rules);
    }
    tr!("{rules}\n\nType a move, or: moves, board, history, hint, undo, redo, draw, resign, quit. A seat's name may follow draw or resign."; rules)
}
