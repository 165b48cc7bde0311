//! Games of five in a row between the real host and a real guest, on an imaginary network
//! that breaks, with machines that freeze and a guest that is started anew.

use super::wire::{Clock, End, PEER, Quality, connection};
use fastrand::Rng;
use kostky::five::board::{Cell, Rule};
use kostky::five::game::Outcome;
use kostky::five::match_game::{self, Action};
use kostky::net::{Act, Fault, FiveSetup, GameSetup, Guest, Host, LobbySeat, Millis, Room, Stage};
use std::cell::Cell as Shared;
use std::collections::BTreeMap;
use std::rc::Rc;

fn random_setup(rng: &mut Rng) -> GameSetup {
    let clock = match_game::Clock {
        millis: rng.u32(2000..60_000),
        increment_millis: rng.u32(..500),
    };
    GameSetup::Five(FiveSetup {
        size: rng.u8(5..=9),
        rule: Rule::PLAYED[rng.usize(..2)],
        swap2: rng.bool(),
        clock: rng.bool().then_some(clock),
    })
}

/// Tries anything at any time, so that the two players' acts often cross.
fn play(room: &mut Room, rng: &mut Rng) {
    let Some(round) = room.five_in_play() else { return };
    let size = round.game().game().board().size();
    let act = match rng.u32(..3000) {
        0 => Act::Do(Action::Resign),
        1..6 => Act::Do(Action::OfferDraw),
        6..20 => Act::AskUndo,
        20..80 => Act::Do(Action::DeclineDraw),
        80..140 => Act::RefuseUndo,
        140..260 => Act::AllowUndo,
        260..440 => Act::Do([Action::TakeFirst, Action::TakeSecond, Action::AddTwo][rng.usize(..3)]),
        440..900 => Act::Do(Action::Place(Cell {
            x: rng.u8(..size),
            y: rng.u8(..size),
        })),
        _ => return,
    };
    assert_eq!(round.check(act), round.act(act));
}

struct Pair {
    rng: Rng,
    clock: Clock,
    quality: Quality,
    host: Host,
    /// Connections that the host's system has taken and the host has not yet seen.
    backlog: Vec<End>,
    guest: Guest,
    /// Why the guest has stopped.
    complaint: Option<String>,
    is_cut: Rc<Shared<bool>>,
    outage_until: Millis,
    host_frozen_until: Millis,
    guest_frozen_until: Millis,
    /// The guest was kept away for about as long as its seat is held, and not by the host.
    was_long_away: bool,
    counts: BTreeMap<&'static str, u32>,
}

fn guest_seats() -> Vec<LobbySeat> {
    vec![LobbySeat::new("Žofie", true)]
}

impl Pair {
    fn meet(seed: u64, counts: BTreeMap<&'static str, u32>) -> Pair {
        let mut rng = Rng::with_seed(seed);
        let clock = Clock::default();
        let quality = Quality {
            delay: rng.u64(..=300),
            jitter: rng.u64(..=100),
            splits: rng.bool(),
        };
        let (near, far) = connection(&clock, quality, seed);
        let mut pair = Pair {
            host: Host::new(random_setup(&mut rng), vec![LobbySeat::new("Jan", true)], 10),
            backlog: vec![far],
            is_cut: near.is_cut.clone(),
            guest: Guest::new(Box::new(near), guest_seats(), 0),
            complaint: None,
            outage_until: 0,
            host_frozen_until: 0,
            guest_frozen_until: 0,
            was_long_away: false,
            rng,
            clock,
            quality,
            counts,
        };
        while pair.guest.room.setup.is_none() {
            pair.beat();
        }
        pair
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn connect(&mut self) -> Box<End> {
        let (near, far) = connection(&self.clock, self.quality, self.rng.u64(..));
        self.is_cut = near.is_cut.clone();
        self.backlog.push(far);
        Box::new(near)
    }

    fn beat(&mut self) {
        let now = self.clock.get() + self.rng.u64(16..=17);
        self.clock.set(now);
        if now >= self.host_frozen_until {
            for end in self.backlog.drain(..) {
                self.host.admit(Box::new(end), PEER, now);
            }
            self.host.poll(now, &mut |_, _, _| {});
            play(&mut self.host.room, &mut self.rng);
        }
        if now >= self.guest_frozen_until && self.complaint.is_none() {
            if self.guest.needs_connection() && now >= self.outage_until {
                let pipe = self.connect();
                self.guest.reconnect(pipe, now);
                self.count("attempts to come back");
            }
            let polled = self.guest.poll(now, &mut |_, _, _| {});
            self.complaint = polled.err().map(|cause| cause.to_string());
            play(&mut self.guest.room, &mut self.rng);
        }
    }

    /// One mishap at a time, and only while the game is on at both ends.
    fn maybe_go_wrong(&mut self) {
        let now = self.clock.get();
        let is_calm = now
            > self
                .outage_until
                .max(self.host_frozen_until)
                .max(self.guest_frozen_until);
        let is_on = |room: &Room| room.is_playing() && room.absence.is_none();
        if !is_calm || !is_on(&self.host.room) || !is_on(&self.guest.room) || self.rng.u32(..500) != 0 {
            return;
        }
        let is_long = self.rng.u32(..8) == 0;
        let until = now
            + if is_long {
                self.rng.u64(50_000..90_000)
            } else {
                self.rng.u64(..9000)
            };
        match self.rng.u32(..4) {
            0 => {
                self.host_frozen_until = until;
                self.count("frozen hosts");
            }
            1 => {
                self.guest_frozen_until = until;
                self.was_long_away |= is_long;
                self.count("frozen guests");
            }
            2 => {
                self.is_cut.set(true);
                self.outage_until = until;
                self.was_long_away |= is_long;
                self.count("outages");
            }
            _ => self.restart_the_guest(),
        }
    }

    fn restart_the_guest(&mut self) {
        // One that knows how the game ended has no reason to come back.
        if self.guest.room.five().is_some_and(|round| round.game().is_over()) {
            return;
        }
        let (idle, _) = connection(&self.clock, self.quality, 0);
        self.guest = Guest::new(Box::new(idle), guest_seats(), 0);
        self.guest_frozen_until = Millis::MAX;
        let until = self.clock.get() + 5000;
        while self.clock.get() < until {
            self.beat();
        }
        self.guest_frozen_until = 0;
        self.guest = Guest::new(self.connect(), guest_seats(), self.clock.get());
        self.count("guests started anew");
    }

    /// Plays a game, checks that the two sides agree, and says whether they can play another.
    fn play_game(&mut self) -> bool {
        self.was_long_away = false;
        self.host.set_setup(random_setup(&mut self.rng)).unwrap();
        self.host.start(0, self.clock.get());
        assert!(self.host.room.is_playing());
        let number = self.host.room.match_number;
        let limit = self.clock.get() + 3_600_000;
        let is_over = |room: &Room| room.match_number == number && !room.is_playing();
        while !is_over(&self.host.room) || !(self.complaint.is_some() || is_over(&self.guest.room)) {
            assert!(self.clock.get() < limit, "the game never ended");
            self.maybe_go_wrong();
            self.beat();
        }

        let (host, guest) = (&self.host.room, &self.guest.room);
        let (ours, theirs) = (host.five().unwrap(), guest.five().unwrap());
        assert!(ours.log().starts_with(theirs.log()));
        if guest.stage != Stage::Playing {
            assert_eq!(
                (host.stage, ours.game(), ours.record()),
                (guest.stage, theirs.game(), theirs.record())
            );
        }
        let has_stayed = self.complaint.is_none() && host.seats.len() == 2;
        if has_stayed {
            assert_eq!(host.seats, guest.seats, "the tallies differ");
        }
        for gone in &host.departures {
            assert!(gone.fault.is_lost_connection(), "{}", gone.fault.text());
        }
        if let Some(complaint) = &self.complaint {
            let is_told = |fault: &Fault| complaint.ends_with(&fault.text().to_string());
            let honest = [Fault::Closed, Fault::Silent, Fault::Frozen, Fault::TooLate];
            assert!(honest.iter().any(is_told), "{complaint}");
        }
        let undos = ours.log().iter().filter(|entry| entry.act == Act::AllowUndo).count();
        let ending = match ours.game().game().outcome() {
            None => "called off",
            Some(Outcome::Five(..)) => "fives",
            Some(Outcome::Conceded(_)) => "resigned",
            Some(Outcome::OutOfTime(_)) => "lost on time",
            Some(Outcome::Draw) => "draws",
            Some(Outcome::Forfeited(_)) => "forfeited",
        };
        assert!(
            ending != "forfeited" || self.was_long_away,
            "the host won by its own freeze"
        );
        self.count(ending);
        *self.counts.entry("undos").or_default() += undos as u32;
        has_stayed && !self.is_cut.get() && self.clock.get() > self.host_frozen_until + 9000
    }
}

#[test]
fn both_machines_agree_on_every_game() {
    let mut pair = Pair::meet(0, BTreeMap::new());
    let games = crate::support::rounds("KOSTKY_NET_MATCHES", 500);
    for seed in 1..=games {
        if pair.play_game() && pair.rng.bool() {
            pair.count("rematches");
        } else {
            pair = Pair::meet(seed, pair.counts);
        }
    }
    println!("{games} games: {:?}", pair.counts);
    assert!(
        pair.counts.len() == 13 && pair.counts["undos"] > 0,
        "the simulation misses what it is for"
    );
}
