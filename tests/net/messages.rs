//! The message parser, under good bytes and bad.

use super::five::{SETUP, stone};
use super::mock::mutate;
use fastrand::Rng;
use kostky::blocks::{Action, GameInput, Stream};
use kostky::five::match_game;
use kostky::net::message::{Chunk, LENGTH_BYTES, Message, frame_length};
use kostky::net::{Act, Entry, Fault, LobbySeat};

fn samples() -> Vec<Message> {
    let seats = vec![LobbySeat::new("Přemysl", true), LobbySeat::new("cpu:5", false)];
    let mut inputs = Stream::default();
    let sample = [
        GameInput::Tick,
        GameInput::Act(Action::Hold),
        GameInput::Garbage(40),
        GameInput::Forfeit,
    ];
    for input in sample {
        inputs.push(input);
    }
    let chunk = Chunk {
        board: 9,
        inputs,
        checksum: 0xdead_beef,
    };
    let acts = [stone(1), Act::AskUndo, Act::Do(match_game::Action::OfferDraw)];
    let seat = match_game::Seat::Two;
    let log = acts.map(|act| Entry { seat, act, millis: 900 }).to_vec();
    let mut samples = vec![
        Message::Ping,
        Message::Hello(seats.clone()),
        Message::Return(seats.clone()),
        Message::Seats(3, 5, seats),
        Message::FiveSetup(SETUP),
        Message::Request(70_000, stone(3)),
        Message::Entries(log.clone()),
        Message::Resume(2, 1500, log),
        Message::Setup("kostky setup 1\n".into()),
        Message::Start(255, u64::MAX),
        Message::Moves(7, vec![chunk.clone(), chunk]),
        Message::End(1 << 63),
        Message::CallOff,
        Message::Left(2, Fault::Silent),
    ];
    samples.extend(Fault::ALL.map(Message::Bye));
    samples
}

#[test]
fn every_message_survives_its_bytes() {
    for message in samples() {
        let frame = message.to_frame();
        assert_eq!(frame_length(&frame), Some(frame.len() - LENGTH_BYTES));
        assert_eq!(Message::parse(&frame[LENGTH_BYTES..]), Some(message));
    }
}

#[test]
fn any_bytes_are_refused_or_are_a_message_that_can_be_passed_on() {
    let mut rng = Rng::with_seed(6);
    let samples = samples();
    let mut accepted = 0;
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 100_000) {
        let mut bytes = samples[rng.usize(..=samples.len() - Fault::ALL.len())]
            .to_frame()
            .split_off(LENGTH_BYTES);
        if rng.u32(..4) == 0 {
            bytes.truncate(rng.usize(..2));
            bytes.extend((0..rng.usize(..64)).map(|_| rng.u8(..)));
        } else {
            mutate(&mut bytes, &mut rng);
        }
        if let Some(message) = Message::parse(&bytes) {
            assert_eq!(Message::parse(&message.to_frame()[LENGTH_BYTES..]), Some(message));
            accepted += 1;
        }
    }
    assert!(accepted > 0);
}

#[test]
fn a_hello_asks_for_one_to_ten_seats() {
    let parses =
        |count| Message::parse(&Message::Hello(vec![LobbySeat::new("a", true); count]).to_frame()[3..]).is_some();
    assert_eq!([0, 1, 10, 11].map(parses), [false, true, true, false]);
}

#[test]
fn names_stay_short_plain_text() {
    let name = "\x1b[2J\n\u{202e}Šárka and many more letters";
    let mut body = vec![b'H', 0, 1, 0, 0, name.len() as u8];
    body.extend(name.bytes());
    let Some(Message::Hello(seats)) = Message::parse(&body) else {
        panic!("no hello")
    };
    assert_eq!(seats[0].name(), "?[2J??Šárka and");
    assert_eq!(LobbySeat::new(" \t", true).name(), "");
}
