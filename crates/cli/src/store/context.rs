//! What every command and screen works with: the games, the data folder and the player's settings.

use std::env;

use teban_engine::{Catalog, Lang};

use crate::store::Store;
use crate::store::settings::Settings;
use crate::ui::Look;

/// The switches that every command takes.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct Appearance {
    /// The language: en, ja or zh [default: from the settings, then the locale]
    #[arg(long, global = true, value_parser = parse_lang)]
    pub lang: Option<Lang>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
}

/// Reads the value of `--lang`.
pub fn parse_lang(tag: &str) -> Result<Lang, &'static str> {
    Lang::from_tag(tag).ok_or("choose from en, ja, zh")
}

pub(crate) struct Context {
    pub catalog: Catalog,
    pub store: Store,
    pub settings: Settings,
    pub look: Look,
    /// Set to sound the bell after the next frame.
    pub bell: bool,
}

impl Context {
    /// The context of this process, from its environment and its data folder.
    pub fn new(catalog: Catalog, appearance: &Appearance) -> Context {
        let mut context = Context::with_store(catalog, Store::for_program(&program_name()));
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let narrow_locale = locale("LC_CTYPE").is_some_and(|locale| matches!(locale.as_str(), "C" | "POSIX"));
        context.look = Look {
            lang: appearance.lang.or(context.settings.lang).unwrap_or_else(locale_lang),
            colour: !is_set("NO_COLOR"),
            ascii: appearance.ascii || is_set("TEBAN_ASCII") || context.settings.ascii.unwrap_or(narrow_locale),
        };
        context
    }

    /// A context that owes nothing to the environment.
    pub fn with_store(catalog: Catalog, store: Store) -> Context {
        Context { catalog, settings: store.read(), store, look: Look::default(), bell: false }
    }

    pub fn lang(&self) -> Lang {
        self.look.lang
    }

    /// Changes a setting now and for later runs, leaving alone what another copy has changed.
    pub fn remember(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        self.store.update(change);
    }

    pub fn change_speed(&mut self, faster: bool) {
        let beat_ms = self.settings.next_beat(faster);
        self.remember(|settings| settings.beat_ms = beat_ms);
    }

    /// Sounds the warning, unless the player has turned it off.
    pub fn warn(&mut self) {
        self.bell = self.settings.bell;
    }
}

/// The name of this program, which names its data folder. `NAME-replay` shares that of `NAME`.
pub(crate) fn program_name() -> String {
    let path = env::current_exe().unwrap_or_default();
    let name = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or("teban");
    name.strip_suffix("-replay").unwrap_or(name).to_owned()
}

pub(crate) fn locale_lang() -> Lang {
    locale("LC_MESSAGES").or_else(sys_locale::get_locale).and_then(|tag| Lang::from_tag(&tag)).unwrap_or_default()
}

fn locale(category: &str) -> Option<String> {
    ["LC_ALL", category, "LANG"].into_iter().filter_map(|name| env::var(name).ok()).find(|value| !value.is_empty())
}
