//! Counts what each address opens and asks for.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use teban_engine::session::room::Refusal;

use super::limits::Limits;
use super::lock;
use super::refusals::past_limit;

/// How many connections past a limit are told so. Any more are dropped.
const TOLD_WHY: u64 = 64;
/// How many seconds' worth of requests may come at once.
const BURST_SECONDS: u64 = 5;
const HOUR: Duration = Duration::from_secs(3600);

/// An allowance that refills evenly, kept as the moment at which it will be full.
#[derive(Clone, Copy)]
pub struct Allowance(Instant);

impl Allowance {
    pub fn full() -> Allowance {
        Allowance(Instant::now())
    }

    /// Takes one of the `count` that each `period` gives, or says how long it is until there is one.
    pub fn take(&mut self, count: u64, period: Duration) -> Result<(), Duration> {
        let now = Instant::now();
        let full_at = self.0.max(now) + period.div_f64(count as f64);
        if full_at > now + period {
            return Err(full_at - (now + period));
        }
        self.0 = full_at;
        Ok(())
    }
}

struct Account {
    connections: u64,
    requests: Allowance,
    rooms: Allowance,
}

#[derive(Default)]
struct Accounts {
    connections: u64,
    by_address: HashMap<IpAddr, Account>,
}

impl Accounts {
    fn of(&mut self, address: IpAddr) -> &mut Account {
        // One household has a whole /64.
        let household = match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let new = || Account { connections: 0, requests: Allowance::full(), rooms: Allowance::full() };
        self.by_address.entry(household).or_insert_with(new)
    }
}

pub struct Gate {
    limits: Limits,
    accounts: Mutex<Accounts>,
}

/// Counts a connection for as long as it is held: among all of them, or among an address's.
pub struct Pass {
    gate: Arc<Gate>,
    address: Option<IpAddr>,
    /// By how many it is past the limit.
    excess: u64,
}

impl Gate {
    pub fn new(limits: Limits) -> Gate {
        Gate { limits, accounts: Mutex::default() }
    }

    pub fn pass(self: &Arc<Gate>, address: Option<IpAddr>) -> Pass {
        let mut accounts = lock(&self.accounts);
        let (count, limit) = match address {
            Some(address) => (&mut accounts.of(address).connections, self.limits.address_connections),
            None => (&mut accounts.connections, self.limits.connections),
        };
        *count += 1;
        Pass { gate: self.clone(), address, excess: count.saturating_sub(limit) }
    }

    pub fn connections(&self) -> u64 {
        lock(&self.accounts).connections
    }

    pub fn allow_request(&self, address: IpAddr) -> Result<(), Refusal> {
        let count = self.limits.address_requests_a_second * BURST_SECONDS;
        let taken = lock(&self.accounts).of(address).requests.take(count, Duration::from_secs(BURST_SECONDS));
        taken.map_err(|_| past_limit(Refusal::TOO_MANY, "address-requests-a-second"))
    }

    pub fn allow_room(&self, address: IpAddr) -> Result<(), Refusal> {
        let taken = lock(&self.accounts).of(address).rooms.take(self.limits.address_rooms_an_hour, HOUR);
        taken.map_err(|_| past_limit(Refusal::TOO_MANY, "address-rooms-an-hour"))
    }

    /// Forgets the addresses that have nothing to their account.
    pub fn tidy(&self) {
        let now = Instant::now();
        let is_in_use = |account: &Account| account.connections > 0 || account.requests.0.max(account.rooms.0) > now;
        lock(&self.accounts).by_address.retain(|_, account| is_in_use(account));
    }
}

impl Pass {
    pub fn is_worth_an_answer(&self) -> bool {
        self.excess <= TOLD_WHY
    }

    pub fn check(&self) -> Result<(), Refusal> {
        match self.address {
            _ if self.excess == 0 => Ok(()),
            Some(_) => Err(past_limit(Refusal::TOO_MANY, "address-connections")),
            None => Err(past_limit(Refusal::UNAVAILABLE, "connections")),
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut accounts = lock(&self.gate.accounts);
        match self.address {
            Some(address) => accounts.of(address).connections -= 1,
            None => accounts.connections -= 1,
        }
    }
}
