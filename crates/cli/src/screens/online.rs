//! Playing people elsewhere: the server, the player's name, their rooms and the lobby.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use teban_engine::session::room::{Phase, RoomInfo};
use teban_engine::{Entry, Text, tr};

use super::setup::SetupForm;
use super::{Choice, Flow, Play, Prompt, Screen};
use crate::sitting::room::{Address, Entrance, Remote, Server};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::{Seat, SeatFile};
use crate::ui::palette::{BAD, FAINT};
use crate::ui::{Canvas, Input, Key, List, Row, Use, chrome, wording};

/// Where `teban-web` listens unless it is told otherwise.
const OWN_SERVER: &str = "http://127.0.0.1:8327/";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    New,
    Link,
    Server,
    Name,
    Held(usize),
    Open(usize),
}

pub(crate) struct Online {
    list: List,
    held: Vec<Seat>,
    lobby: Vec<RoomInfo>,
    coming: Option<Receiver<Result<Vec<RoomInfo>, Failure>>>,
    fault: Option<Text>,
    prompt: Option<Prompt<Item>>,
    game: Option<Choice<Entry>>,
}

pub(super) fn title() -> Text {
    tr!("Play a friend")
}

fn server(context: &Context) -> Result<Server, Failure> {
    Server::parse(context.settings.server.as_deref().unwrap_or(OWN_SERVER))
}

impl Online {
    pub fn new(context: &Context) -> Online {
        let (report, coming) = mpsc::channel();
        let server = server(context);
        std::thread::spawn(move || report.send(server.and_then(|server| server.lobby())));
        Online {
            list: List::default(),
            held: context.store.seats(),
            lobby: Vec::new(),
            coming: Some(coming),
            fault: None,
            prompt: None,
            game: None,
        }
    }

    fn reload(&mut self, context: &Context) {
        *self = Online { list: self.list.clone(), ..Online::new(context) };
    }

    fn items(&self) -> Vec<Item> {
        let rooms = (0..self.held.len()).map(Item::Held).chain((0..self.lobby.len()).map(Item::Open));
        [Item::New, Item::Link, Item::Name, Item::Server].into_iter().chain(rooms).collect()
    }

    fn row(&self, item: Item, canvas: &Canvas, context: &Context) -> Row {
        let game =
            |id: &str| context.catalog.get(id).map_or_else(|_| id.to_owned().into(), |entry| entry.info().name.clone());
        let (label, detail): (Text, Text) = match item {
            Item::New => (tr!("New room"), Text::default()),
            Item::Link => (tr!("Join by an invitation"), Text::default()),
            Item::Name => (name_label(), context.settings.name.clone().map_or_else(wording::guest, Text::from)),
            Item::Server => {
                (server_label(), context.settings.server.as_deref().unwrap_or(OWN_SERVER).to_owned().into())
            }
            Item::Held(at) => {
                let Seat { server, name, game: id, .. } = &self.held[at];
                let label = tr!("Go back to {game}"; game = game(id));
                (label, format!("{name}, {server}").into())
            }
            Item::Open(at) => {
                let room = &self.lobby[at];
                let label = match room.phase {
                    Phase::Waiting => tr!("Join {game}"; game = game(&room.game)),
                    _ => tr!("Watch {game}"; game = game(&room.game)),
                };
                let names = room.seats.iter().filter_map(|seat| seat.name.clone());
                (label, Text::list(names.chain(room.clock.map(|clock| clock.to_string())).map(Text::from)))
            }
        };
        let shown = |text: &Text| wording::printable(&canvas.words(text));
        Row::new(shown(&label))
            .detail(shown(&detail))
            .starts_group(matches!(item, Item::Name | Item::Held(0) | Item::Open(0)))
    }

    fn choose(&mut self, item: Item, context: &Context) -> Result<Flow, Failure> {
        let settings = &context.settings;
        let (title, typed) = match item {
            Item::Link => (tr!("Paste the invitation"), None),
            Item::Name => (name_label(), settings.name.clone()),
            Item::Server => (server_label(), settings.server.clone()),
            Item::New => {
                let has_seats = |entry: &&Entry| entry.start(&Default::default()).is_ok_and(|start| start.seats() > 1);
                let games = context.catalog.entries().iter().filter(has_seats);
                let games = games.map(|entry| (entry.info().name.clone(), entry.clone())).collect();
                self.game = Some(Choice::new(tr!("Which game?"), games));
                return Ok(Flow::Stay);
            }
            Item::Held(at) => {
                let seat = &self.held[at];
                return enter(context, Server::parse(&seat.server)?.room(&seat.room)?, Some(seat.name.clone()));
            }
            Item::Open(at) => return enter(context, server(context)?.room(&self.lobby[at].id)?, None),
        };
        self.prompt = Some(Prompt::new(title, typed.unwrap_or_default(), item));
        Ok(Flow::Stay)
    }

    fn take_typed(&mut self, item: Item, typed: &str, context: &mut Context) -> Result<Flow, Failure> {
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty());
        match (item, typed) {
            (Item::Link, Some(link)) => return enter(context, Address::parse(link)?, None),
            (Item::Held(at), Some("yes")) => self.forget(at, context),
            (Item::Name, _) => context.remember(|settings| settings.name = typed.map(str::to_owned)),
            (Item::Server, _) => {
                let server = typed.map(Server::parse).transpose()?.map(|server| server.to_string());
                context.remember(|settings| settings.server = server.clone());
                self.reload(context);
            }
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn handle(&mut self, input: Input, context: &mut Context) -> Result<Flow, Failure> {
        if self.prompt.is_some() {
            let Some((item, typed)) = Prompt::answer(&mut self.prompt, input) else { return Ok(Flow::Stay) };
            return self.take_typed(item, &typed, context);
        }
        if self.game.is_some() {
            let Some(entry) = Choice::answer(&mut self.game, input) else { return Ok(Flow::Stay) };
            return Ok(Flow::Open(Box::new(SetupForm::for_room(context, &entry, server(context)?))));
        }
        let items = self.items();
        match (self.list.input(input, items.len()), input, items.get(self.list.selected)) {
            (Some(Use::Choose(row)), ..) => return self.choose(items[row], context),
            (_, Input::Key(Key::Esc | Key::Char('q')), _) => return Ok(Flow::Close),
            (_, Input::Key(Key::Char('r')), _) => self.reload(context),
            (_, Input::Key(Key::Delete), Some(&Item::Held(at))) => {
                let question = tr!("Type yes to give this seat up for good");
                self.prompt = Some(Prompt::new(question, "", Item::Held(at)));
            }
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn forget(&mut self, at: usize, context: &Context) {
        let token = &self.held[at].token;
        context.store.take_seat(|seat| seat.token == *token).iter_mut().for_each(SeatFile::forget);
        self.reload(context);
    }
}

fn enter(context: &Context, address: Address, name: Option<String>) -> Result<Flow, Failure> {
    let remote = Remote::join(context, address, &Entrance { name, ..Entrance::default() })?;
    Ok(Flow::Open(Box::new(Play::new(context, remote))))
}

fn name_label() -> Text {
    tr!("Your name")
}

fn server_label() -> Text {
    tr!("Server")
}

impl Screen for Online {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let items = self.items();
        let mut keys = vec![chrome::choose(), (Key::Char('r'), tr!("Refresh")), chrome::back()];
        if let Some(Item::Held(_)) = items.get(self.list.selected) {
            keys.push((Key::Delete, tr!("Give the seat up")));
        }
        let (top, bottom) = chrome::page(canvas, &canvas.words(&title()), "", &keys).inset(1, 1).split_bottom(3);
        let rows: Vec<Row> = items.into_iter().map(|item| self.row(item, canvas, context)).collect();
        self.list.draw(canvas, top, &rows);
        let about = tr!("Anyone can run a server: teban-web --listen 0.0.0.0:8327 prints its address.");
        let (fault, about_place) = bottom.split_bottom(1);
        canvas.line(about_place, about.get(context.lang()), FAINT);
        if let Some(cause) = &self.fault {
            canvas.paragraph(fault, &wording::printable(cause.get(context.lang())), BAD);
        }
        if let Some(prompt) = &self.prompt {
            prompt.draw(canvas);
        }
        if let Some(choice) = &mut self.game {
            choice.draw(canvas);
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        self.handle(input, context).unwrap_or_else(|failure| {
            self.fault = Some(failure.text());
            context.warn();
            Flow::Stay
        })
    }

    fn tick(&mut self, _: &mut Context) -> Flow {
        if let Some(lobby) = self.coming.as_ref().and_then(|coming| coming.try_recv().ok()) {
            self.coming = None;
            match lobby {
                Ok(rooms) => self.lobby = rooms,
                Err(failure) => self.fault = Some(failure.text()),
            }
            self.lobby.retain(|room| self.held.iter().all(|seat| seat.room != room.id));
        }
        Flow::Stay
    }

    fn wake_in(&self) -> Option<Duration> {
        self.coming.as_ref().map(|_| Duration::from_millis(50))
    }

    fn takes_text(&self) -> bool {
        self.prompt.as_ref().is_some_and(|prompt| prompt.purpose == Item::Name)
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.reload(context);
    }
}
