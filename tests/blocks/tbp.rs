//! The TBP protocol's two sides, with no process between them.

use super::{T, for_each_mutation, setup};
use fastrand::Rng;
use kostky::blocks::bot::tbp::json::Json;
use kostky::blocks::bot::tbp::{Bot, Frontend, Reply, Response, check_setup};
use kostky::blocks::bot::{Level, Plan, Question, View, keys_at_once};
use kostky::blocks::{Action, Game, GameInput, RuleSet, Setup};

fn think(view: View) -> Option<Plan> {
    Question::new(
        view,
        Level {
            beam: 8,
            ..Level::STRONGEST
        },
        0,
    )
    .answer(&|| false)
}

fn start(queue: &str, hold: &str, bottom_row: &str) -> String {
    let cells: Vec<_> = bottom_row
        .chars()
        .map(|cell| if cell == '#' { "\"G\"" } else { "null" })
        .collect();
    let board = cells.join(",");
    format!(r#"{{"type":"start","hold":{hold},"queue":[{queue}],"combo":0,"back_to_back":false,"board":[[{board}]]}}"#)
}

fn suggestion(bot: &mut Bot) -> String {
    let Response::Say(line) = bot.hear(Frontend::SUGGEST, &mut think) else {
        panic!("no answer")
    };
    line
}

fn choose(frontend: &mut Frontend, game: &Game, line: &str) -> Result<Plan, String> {
    let Some(Reply::Suggestion(moves)) = Reply::parse(line) else {
        panic!("{line}")
    };
    frontend.choose(game, &moves).map_err(|reason| reason.to_string())
}

fn suggesting(piece: char, orientation: &str, x: i32, y: i32) -> String {
    let location = format!(r#"{{"type":"{piece}","orientation":"{orientation}","x":{x},"y":{y}}}"#);
    format!(r#"{{"type":"suggestion","moves":[{{"location":{location},"spin":"none"}}]}}"#)
}

fn game_with_first(piece: char, bottom: &[&str]) -> Game {
    let map = setup(RuleSet::Modern, T, bottom).map;
    let game = |seed| {
        Game::new(
            Setup {
                map: map.clone(),
                ..Setup::standard(RuleSet::Modern, seed)
            }
            .into(),
        )
    };
    (0..)
        .map(game)
        .find(|game| game.piece().tetromino.unwrap().letter() == piece)
        .unwrap()
}

fn press(game: &mut Game, keys: &[Action]) {
    for &action in keys {
        game.apply(GameInput::Act(action));
    }
}

#[test]
fn json_is_read_as_other_programs_write_it() {
    let value =
        Json::parse(" { \"a\" : [ -3, 4.0, 1e9, 0.5, null, true ], \"b\\u0021\": \"\\\"\\/\\n\\u0054ž\" }\r").unwrap();
    let numbers: Vec<_> = value.get("a").list().unwrap().iter().map(Json::number).collect();
    assert_eq!(numbers, [Some(-3), Some(4), None, None, None, None]);
    assert_eq!(value.get("b!").text(), "\"/ Tž");
    for bad in [
        "",
        "{",
        "[1,]",
        "[,1]",
        "[1 2]",
        "{\"a\"}",
        "{a:1}",
        "{\"a\":1,}",
        "\"\\x\"",
        "nul",
        "-",
        "1x",
        "1 1",
    ] {
        assert_eq!(Json::parse(bad), None, "{bad}");
    }
    let nested = |depth| Json::parse(&("[".repeat(depth) + &"]".repeat(depth)));
    assert!(nested(32).is_some() && nested(33).is_none() && nested(1_000_000).is_none());
}

#[test]
fn damaged_messages_upset_neither_side() {
    let start = start(r#""I","T","O""#, r#""S""#, "###....###");
    let mut understood = 0;
    for_each_mutation(&start, |line| {
        let mut bot = Bot::default();
        bot.hear(line, &mut think);
        understood += u32::from(suggestion(&mut bot).contains("location"));
    });
    assert!(understood > 20);
    let game = game_with_first('I', &[]);
    let suggested = suggesting('I', "north", 4, 0);
    for_each_mutation(&suggested, |line| {
        if let Some(Reply::Suggestion(moves)) = Reply::parse(line) {
            let _ = Frontend::default().choose(&game, &moves);
        }
    });
    let play = r#"{"type":"play","move":{"location":{"type":"I","orientation":"north","x":4,"y":0},"spin":"none"}}"#;
    for_each_mutation(play, |line| {
        let mut bot = Bot::default();
        bot.hear(&start, &mut think);
        bot.hear(line, &mut think);
        suggestion(&mut bot);
    });
    let mut rng = Rng::with_seed(1);
    let parts = [
        "[", "]", "{", "}", ",", ":", "\"", "\\", "u", "1", "-", "null", "\"a\"", " ", "é",
    ];
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 20_000) {
        let text: String = (0..rng.usize(..12)).map(|_| parts[rng.usize(..parts.len())]).collect();
        if Json::parse(&text).is_some() {
            assert!(Json::parse(&format!("[{text}]")).is_some(), "{text}");
        }
    }
}

#[test]
fn a_move_s_centre_is_the_protocol_s() {
    for (piece, orientation, x, y, bottom_rows) in [
        ('I', "north", 1, 0, [0b1111, 0, 0]),
        ('I', "south", 2, 0, [0b1111, 0, 0]),
        ('I', "east", 0, 2, [1, 1, 1]),
        ('I', "west", 0, 1, [1, 1, 1]),
        ('O', "north", 0, 0, [0b11, 0b11, 0]),
        ('O', "east", 0, 1, [0b11, 0b11, 0]),
        ('O', "south", 1, 1, [0b11, 0b11, 0]),
        ('O', "west", 1, 0, [0b11, 0b11, 0]),
        ('T', "east", 0, 1, [0b01, 0b11, 0b01]),
        ('L', "south", 1, 1, [0b001, 0b111, 0]),
        ('S', "west", 1, 1, [0b10, 0b11, 0b01]),
    ] {
        let mut game = game_with_first(piece, &[]);
        let plan = choose(&mut Frontend::default(), &game, &suggesting(piece, orientation, x, y)).unwrap();
        let keys = keys_at_once(&game, Some(plan));
        press(&mut game, &keys);
        assert_eq!(game.grid().rows[..3], bottom_rows, "{piece} {orientation}");
    }
}

#[test]
fn a_move_that_no_keys_make_is_refused() {
    let game = game_with_first('O', &["#########.", "..#######.", "..#######."]);
    for (x, y) in [(0, 0), (0, 9), (-1, 3), (30_000, -30_000)] {
        let refusal = choose(&mut Frontend::default(), &game, &suggesting('O', "north", x, y)).unwrap_err();
        assert_eq!(refusal, format!("named a move that cannot be reached: O north {x},{y}"));
    }
}

#[test]
fn the_two_sides_stay_in_step_through_holds_spins_and_garbage() {
    let mut setup = Setup::standard(RuleSet::Modern, 2);
    setup.rules.garbage_delay = 0;
    let mut game = Game::new(setup.into());
    let (mut bot, mut frontend) = (Bot::default(), Frontend::default());
    let (mut starts, mut rises) = (0, 0);
    let mut bag: Vec<String> = Vec::new();
    for piece in 0..300 {
        for line in frontend.update(&game).lines() {
            assert_eq!(bot.hear(line, &mut think), Response::Silence, "{line}");
            let message = Json::parse(line).unwrap();
            if let Some(left) = message.get("randomizer").get("bag_state").list() {
                starts += 1;
                bag = left.iter().map(|piece| piece.text().into()).collect();
            } else if message.get("type").text() == "new_piece" && !bag.is_empty() {
                let place = bag.iter().position(|piece| piece == message.get("piece").text());
                bag.remove(place.expect("the piece was not in the bag"));
            }
        }
        let plan = choose(&mut frontend, &game, &suggestion(&mut bot)).unwrap();
        if piece % 20 == 5 {
            game.apply(GameInput::Garbage(2));
        }
        for action in keys_at_once(&game, Some(plan)) {
            if let Some(kostky::blocks::Event::Locked(lock)) = game.apply(GameInput::Act(action)) {
                rises += u32::from(lock.risen > 0);
            }
        }
    }
    assert!(!game.is_over() && game.attack() > 150, "{}", game.attack());
    assert!(rises > 5);
    assert_eq!(starts, 1 + rises);
}

#[test]
fn the_bot_plays_with_any_length_of_queue() {
    for (queue, hold, expected) in [
        ("", "null", r#""moves":[]"#),
        (r#""I""#, "null", r#""type":"I""#),
        (r#""S""#, r#""I""#, r#""type":"I""#),
        (&[r#""I""#; 50].join(","), "null", r#""type":"I""#),
    ] {
        let mut bot = Bot::default();
        assert_eq!(
            bot.hear(&start(queue, hold, "###....###"), &mut think),
            Response::Silence
        );
        assert!(suggestion(&mut bot).contains(expected), "{queue} {hold}");
    }
}

#[test]
fn only_the_standard_modern_game_fits_the_protocol() {
    let modern = Setup::standard(RuleSet::Modern, 1);
    assert!(check_setup(&modern).is_ok());
    assert!(check_setup(&Setup::standard(RuleSet::Classic, 1)).is_err());
    assert!(check_setup(&setup(RuleSet::Modern, T, &[])).is_err());
    let map = Some(kostky::blocks::Bitmap::empty(12, 20));
    assert!(check_setup(&Setup { map, ..modern }).is_err());
}
