//! What a server allows. docs/hosting.md explains each limit.

use teban_engine::session::room;

macro_rules! limits {
    ($($field:ident = $default:expr,)+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Limits {
            $(pub $field: u64,)+
        }

        impl Default for Limits {
            fn default() -> Limits {
                Limits { $($field: $default,)+ }
            }
        }

        impl Limits {
            fn by_name(&mut self) -> Vec<(String, &mut u64)> {
                vec![$((stringify!($field).replace('_', "-"), &mut self.$field),)+]
            }
        }
    };
}

limits! {
    body_bytes = 16_384,
    rooms = 1_000_000,
    rooms_in_memory = 50_000,
    connections = 50_000,
    address_connections = 4000,
    address_requests_a_second = 2000,
    address_rooms_an_hour = 6000,
    socket_messages_a_second = 200,
    spectators = 1000,
    steps = 20_000,
    absence_seconds = 60,
    silence_seconds = 3 * 24 * 60 * 60,
    idle_seconds = 120,
    waiting_seconds = 7 * 24 * 60 * 60,
    kept_seconds = 30 * 24 * 60 * 60,
}

impl Limits {
    /// Reads `NAME=NUMBER`.
    pub fn set(&mut self, setting: &str) -> Result<(), String> {
        let (name, number) = setting.split_once('=').unwrap_or((setting, ""));
        let mut limits = self.by_name();
        let Some(at) = limits.iter().position(|(known, _)| known == name) else {
            let names: Vec<String> = limits.into_iter().map(|(name, _)| name).collect();
            return Err(format!("the limits are {}", names.join(", ")));
        };
        let number = number.parse::<u32>().ok().filter(|&number| number > 0);
        *limits[at].1 = number.ok_or_else(|| format!("write {name}=NUMBER, from 1 to {}", u32::MAX))?.into();
        Ok(())
    }

    pub fn of_a_room(&self) -> room::Limits {
        room::Limits {
            steps: self.steps as usize,
            absence_ms: self.absence_seconds * 1000,
            silence_ms: self.silence_seconds * 1000,
        }
    }
}
