//! Five in a row and the terms of a match, in memory: two honest sides, then each against a mock.

use super::mock::Mock;
use super::wire::{Clock, PEER, Quality, connection};
use fastrand::Rng;
use kostky::blocks::terms::Handicap;
use kostky::blocks::versus::Outcome;
use kostky::blocks::{RuleSet, Setup};
use kostky::five::board::{Cell, Rule};
use kostky::five::match_game::{self, Action, Seat::One, Seat::Two};
use kostky::net::greeting::VERSION;
use kostky::net::message::Message;
use kostky::net::{ABSENCE_LIMIT, Act, Entry, Fault, FiveSetup, GameSetup, Guest, Host, LobbySeat, Millis, Stage};
use std::net::IpAddr;

const BEAT: Millis = 50;
pub const SETUP: FiveSetup = FiveSetup {
    size: 15,
    rule: Rule::ExactlyFive,
    swap2: false,
    clock: Some(match_game::Clock {
        millis: 30_000,
        increment_millis: 0,
    }),
};

pub fn stone(x: u8) -> Act {
    Act::Do(Action::Place(Cell { x, y: 7 }))
}

fn seat(name: &str) -> Vec<LobbySeat> {
    vec![LobbySeat::new(name, true)]
}

struct Table {
    clock: Clock,
    host: Host,
    guest: Option<Guest>,
}

impl Table {
    fn new() -> Table {
        Table {
            clock: Clock::default(),
            host: Host::new(GameSetup::Five(SETUP), seat("Jan"), 10),
            guest: None,
        }
    }

    fn playing() -> Table {
        let mut table = Table::new();
        table.join("Žofie", PEER).unwrap();
        table.start();
        table
    }

    fn start(&mut self) {
        self.host.start(0, self.clock.get());
        self.run(200).unwrap();
    }

    fn join(&mut self, name: &str, address: IpAddr) -> Result<(), String> {
        let (near, far) = connection(&self.clock, Quality::default(), 0);
        self.host.admit(Box::new(far), address, self.clock.get());
        self.guest = Some(Guest::new(Box::new(near), seat(name), self.clock.get()));
        self.run(200)
    }

    fn run(&mut self, time: Millis) -> Result<(), String> {
        for _ in 0..time / BEAT {
            self.clock.set(self.clock.get() + BEAT);
            self.host.poll(self.clock.get(), &mut |_, _, _| {});
            if let Some(guest) = &mut self.guest {
                guest
                    .poll(self.clock.get(), &mut |_, _, _| {})
                    .map_err(|cause| cause.to_string())?;
            }
        }
        Ok(())
    }

    fn guest(&mut self) -> &mut Guest {
        self.guest.as_mut().unwrap()
    }

    /// The acts are made at one moment, so they cross on the way.
    fn act(&mut self, acts: &[(match_game::Seat, Act)]) {
        for &(seat, act) in acts {
            let room = if seat == One {
                &mut self.host.room
            } else {
                &mut self.guest().room
            };
            room.five_in_play().unwrap().act(act).unwrap();
        }
        self.run(300).unwrap();
    }

    fn stones(&self) -> usize {
        self.host.room.five().unwrap().game().game().moves().len()
    }

    fn outcome(&mut self) -> Option<Outcome> {
        let stage = self.host.room.stage;
        if let Some(guest) = &self.guest {
            assert_eq!((stage, &self.host.room.seats), (guest.room.stage, &guest.room.seats));
        }
        if let Stage::Decided(outcome, _) = stage {
            Some(outcome)
        } else {
            None
        }
    }
}

#[test]
fn an_undo_and_a_draw_need_both_players() {
    let mut table = Table::playing();
    table.act(&[(One, stone(1))]);
    for alone in [Act::Do(Action::Undo), Act::AllowUndo, Act::Do(Action::Forfeit)] {
        assert!(table.host.room.five_in_play().unwrap().act(alone).is_err());
    }
    table.act(&[(One, Act::AskUndo)]);
    table.act(&[(Two, Act::RefuseUndo)]);
    assert!(
        table.host.room.five_in_play().unwrap().act(Act::AskUndo).is_err(),
        "nobody may nag"
    );
    table.act(&[(Two, stone(2)), (One, Act::Do(Action::OfferDraw))]);
    assert_eq!(
        (table.stones(), table.outcome()),
        (2, None),
        "a stone that crosses an offer still lands"
    );
    table.act(&[(One, stone(3))]);
    table.act(&[(Two, Act::AskUndo)]);
    table.act(&[(Two, stone(4)), (One, Act::AllowUndo)]);
    assert_eq!(table.stones(), 1, "a stone that crosses an undo does not");
    table.act(&[(Two, stone(2))]);
    table.act(&[(Two, Act::Do(Action::OfferDraw)), (One, Act::Do(Action::OfferDraw))]);
    assert_eq!(table.outcome(), Some(Outcome::Draw));
}

#[test]
fn the_players_take_turns_to_open_until_one_is_the_champion() {
    let mut table = Table::new();
    table.host.set_first_to(2).unwrap();
    table.join("Žofie", PEER).unwrap();
    for (opener, loser, champion) in [
        (One, One, None),
        (Two, Two, None),
        (One, One, Some(1)),
        (Two, Two, None),
    ] {
        table.start();
        assert!(table.host.set_first_to(5).is_err(), "not during a match");
        assert_eq!(table.guest().room.five().unwrap().game().to_act(), opener);
        table.act(&[(loser, Act::Do(Action::Resign))]);
        assert_eq!(table.outcome(), Some(Outcome::Winner(loser.other() as usize)));
        assert_eq!(table.guest().room.champion(), champion);
    }
    assert_eq!(
        [0, 1].map(|seat| table.host.room.seats[seat].wins),
        [1, 0],
        "a new tally"
    );
}

#[test]
fn the_host_changes_the_game_and_the_handicaps_between_matches() {
    let mut table = Table::playing();
    table.act(&[(One, Act::Do(Action::Resign))]);
    let blocks = GameSetup::from(Setup::standard(RuleSet::Modern, 1));
    table.host.set_setup(blocks.clone()).unwrap();
    table.host.set_handicap(1, Handicap::new(3).unwrap()).unwrap();
    table.start();
    let room = &table.guest().room;
    assert_eq!((room.setup.as_ref(), room.seats[1].wins), (Some(&blocks), 0));
    assert_eq!(room.blocks().unwrap().replay().terms.handicaps[1].steps(), 3);

    let mut crowded = Host::new(blocks, [seat("a"), seat("b")].concat(), 10);
    assert!(crowded.set_setup(GameSetup::Five(SETUP)).is_err());
}

#[test]
fn a_clock_runs_out_but_not_while_the_host_is_frozen() {
    let mut table = Table::playing();
    table.act(&[(One, stone(1))]);
    table.clock.set(table.clock.get() + 3500);
    table.run(29_000).unwrap();
    assert_eq!(table.outcome(), None);
    table.run(1500).unwrap();
    assert_eq!(table.outcome(), Some(Outcome::Winner(0)));
}

#[test]
fn only_the_guest_itself_gets_its_seat_back_and_only_for_a_time() {
    let mut table = Table::playing();
    table.act(&[(One, stone(1))]);
    table.guest = None;
    table.run(ABSENCE_LIMIT - 2000).unwrap();
    assert_eq!(table.host.details().map(|details| details.awaits_return), Some(true));
    for (name, address) in [("Eva", PEER), ("Žofie", [127, 0, 0, 2].into())] {
        assert_eq!(
            table.join(name, address).unwrap_err(),
            "Cannot join: a match is in progress"
        );
    }
    table.join("Žofie", PEER).unwrap();
    assert!(
        table.guest().room.five().unwrap().millis_left(Two) > Some(29_000),
        "the clock stood"
    );
    table.act(&[(Two, stone(2))]);
    assert_eq!(table.stones(), 2);
    table.guest = None;
    table.run(ABSENCE_LIMIT + 200).unwrap();
    assert_eq!(table.outcome(), Some(Outcome::Winner(0)));
}

/// The host has moved, and a mock guest answers. Gives why the host drops it, if it does.
fn answer_the_host(script: impl FnOnce(&mut Mock)) -> Option<Fault> {
    let mut table = Table::new();
    let (near, far) = connection(&table.clock, Quality::default(), 0);
    table.host.admit(Box::new(far), PEER, 0);
    let mut mock = Mock::new(near);
    mock.greet(VERSION);
    mock.send(Message::Hello(seat("Žofie")));
    table.run(200).unwrap();
    table.start();
    table.act(&[(One, stone(1))]);
    script(&mut mock);
    table.run(200).unwrap();
    mock.farewell()
}

#[test]
fn the_host_checks_every_request() {
    for (message, fault) in [
        (Message::Request(1, stone(2)), None),
        (Message::Request(0, stone(1)), None),
        (Message::Request(1, stone(1)), Some(Fault::Illegal)),
        (Message::Request(1, stone(15)), Some(Fault::Illegal)),
        (Message::Request(2, stone(2)), Some(Fault::Illegal)),
        (Message::Request(1, Act::AllowUndo), Some(Fault::Illegal)),
        (Message::Request(1, Act::Do(Action::TakeFirst)), Some(Fault::Illegal)),
        (Message::Request(1, Act::Do(Action::RunOutOfTime)), Some(Fault::Illegal)),
        (Message::End(0), Some(Fault::Checksum)),
        (Message::Entries(Vec::new()), Some(Fault::Garbled)),
    ] {
        assert_eq!(answer_the_host(|mock| mock.send(message.clone())), fault, "{message:?}");
    }
}

/// A mock host seats a real guest, and goes on. Gives the guest's complaint, if it has one.
fn serve_the_guest(script: impl FnOnce(&mut Mock)) -> Option<String> {
    let (near, far) = connection(&Clock::default(), Quality::default(), 0);
    let mut guest = Guest::new(Box::new(near), seat("Žofie"), 0);
    let mut mock = Mock::new(far);
    let mut seats = [seat("Jan"), seat("Žofie")].concat();
    seats[1].machine = 1;
    mock.greet(VERSION);
    mock.send(Message::Seats(1, 0, seats));
    script(&mut mock);
    let polled = (0..4).try_for_each(|now| guest.poll(now, &mut |_, _, _| {}));
    polled.err().map(|cause| cause.to_string())
}

fn entry(seat: match_game::Seat, act: Act, millis: u32) -> Entry {
    Entry { seat, act, millis }
}

#[test]
fn the_guest_checks_every_entry() {
    for (second, fault) in [
        (entry(One, Act::AskUndo, 0), None),
        (entry(One, stone(2), 0), Some(Fault::Illegal)),
        (entry(Two, stone(2), 0), Some(Fault::Illegal)),
        (entry(Two, Act::Do(Action::Resign), 0), Some(Fault::Illegal)),
        (entry(Two, Act::Do(Action::Forfeit), 0), Some(Fault::Illegal)),
        (entry(Two, Act::Do(Action::RunOutOfTime), 10), Some(Fault::Illegal)),
        (entry(Two, Act::Do(Action::RunOutOfTime), 30_000), Some(Fault::TooFast)),
    ] {
        let said = serve_the_guest(|mock| {
            mock.send(Message::FiveSetup(SETUP));
            mock.send(Message::Start(1, 0));
            mock.send(Message::Entries(vec![entry(One, stone(1), 0), second]));
        });
        assert_eq!(
            said,
            fault.map(|fault| format!("Lost the host: {}", fault.text())),
            "{second:?}"
        );
    }
}

#[test]
fn a_damaged_conversation_never_panics() {
    let mut rng = Rng::with_seed(9);
    let log = vec![
        entry(One, stone(1), 5),
        entry(Two, stone(2), 5),
        entry(Two, Act::AskUndo, 5),
    ];
    let from_host = [
        Message::FiveSetup(SETUP),
        Message::Resume(1, 100, log),
        Message::Entries(vec![
            entry(One, Act::AllowUndo, 9),
            entry(One, Act::Do(Action::Resign), 9),
        ]),
    ];
    let from_guest = [Message::Request(1, stone(2)), Message::Request(2, Act::AskUndo)];
    assert_eq!(
        serve_the_guest(|mock| from_host.iter().for_each(|message| mock.send(message.clone()))),
        None
    );
    let mut refused = [0; 2];
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 20_000) / 10 {
        refused[0] += u32::from(serve_the_guest(|mock| mock.send_damaged(&from_host, &mut rng)).is_some());
        refused[1] += u32::from(answer_the_host(|mock| mock.send_damaged(&from_guest, &mut rng)).is_some());
    }
    assert!(refused[0] > 0 && refused[1] > 0);
}
