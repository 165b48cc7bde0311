//! The block game's computer player, through whole games.

use fastrand::Rng;
use kostky::blocks::bot::{self, Driver, Level, Speed, Turn};
use kostky::blocks::piece::piece_set;
use kostky::blocks::versus::{Match, Outcome};
use kostky::blocks::{Action, Bitmap, Ending, Event, Game, GameInput, Mode, Pieces, RecordedGame, RuleSet, Setup};
use kostky::play::bot_thread::BotThread;
use kostky::play::player::Player;

pub const PENTOMINOES: &str = "##### ####/#... ####/.#.. ###./..## ###/##. ###/#.# ###/#../#.. ###/.#./.#. \
                           .##/##./.#. .#./###/.#. #../##./.## ##./.#./.##";
const RINGS_AND_SCATTER: &str = "###/#.#/### # ##/#. #.# #./.# ## ###";

pub fn pieces(pictures: &str) -> Pieces {
    piece_set(
        pictures
            .split_whitespace()
            .map(|picture| Bitmap::from_line(picture).unwrap())
            .collect(),
    )
}

/// The strongest level with a narrow beam, which is quicker to test.
const QUICK: Level = Level {
    beam: 12,
    ..Level::STRONGEST
};

fn play(setup: Setup, level: Level, pieces: u32) -> RecordedGame {
    let mut board = RecordedGame::new(setup.into());
    let mut driver = Driver::new(level, 0);
    for _ in 0..pieces {
        driver.play_piece(&mut board, &|| false);
    }
    board
}

/// Half an hour; a longer duel is a draw.
const LONGEST_DUEL_TICKS: u32 = 30 * 60 * 60;

/// The winner of two levels, as an index.
fn duel(set: RuleSet, levels: [u8; 2], seed: u64) -> Option<usize> {
    let mut duel = Match::new(Setup::standard(set, seed).into(), 2);
    let mut drivers = levels.map(|level| Driver::new(Level::new(level), seed ^ u64::from(level) << 32));
    loop {
        for (index, driver) in drivers.iter_mut().enumerate() {
            while let Some(action) = driver.next_action(duel.boards()[index].game(), &|| false) {
                duel.apply(index, GameInput::Act(action), &mut |_, _, _| {});
            }
            duel.apply(index, GameInput::Tick, &mut |_, _, _| {});
        }
        match duel.outcome() {
            Some(Outcome::Winner(winner)) => return Some(winner),
            Some(Outcome::Draw) => return None,
            None if duel.boards()[0].game().ticks() > LONGEST_DUEL_TICKS => return None,
            None => {}
        }
    }
}

/// Each level plays the one below it, from both sides.
fn assert_ladder(set: RuleSet, matches: u64) {
    let wins = [2, 3, 4, 5].map(|upper| {
        let won = |&seed: &u64| {
            let side = seed as usize % 2;
            duel(
                set,
                if side == 0 {
                    [upper, upper - 1]
                } else {
                    [upper - 1, upper]
                },
                seed,
            ) == Some(side)
        };
        (0..matches).filter(won).count() as u64
    });
    println!("{}: levels 2 to 5 won {wins:?} of {matches}", set.name());
    assert!(wins.iter().all(|wins| 2 * wins > matches));
}

#[test]
fn each_level_beats_the_one_below() {
    assert_ladder(RuleSet::Modern, 3);
}

#[test]
#[ignore = "a benchmark: run it with --release and --nocapture"]
fn each_level_beats_the_one_below_under_all_rules() {
    for set in RuleSet::ALL {
        assert_ladder(set, 40);
    }
}

#[test]
#[ignore = "a benchmark: run it with --release and --nocapture"]
fn attack_a_minute_of_each_level() {
    for number in 1..=5 {
        let (mut attack, mut pieces, mut ticks, mut lost) = (0.0, 0.0, 0.0, 0);
        for seed in 1..=10 {
            let board = play(Setup::standard(RuleSet::Modern, seed), Level::new(number), 200);
            attack += board.game().attack() as f64;
            pieces += f64::from(board.game().pieces_locked());
            ticks += f64::from(board.game().ticks());
            lost += u32::from(board.game().is_over());
        }
        let (rate, speed) = (3600.0 * attack / ticks, 60.0 * pieces / ticks);
        println!("cpu:{number}: {rate:.1} attack a minute, {speed:.2} pieces a second, {lost} top-outs");
    }
}

#[test]
fn any_level_keeps_the_speed_that_is_set() {
    use RuleSet::{Classic, Modern, Original};
    for (set, level, tenths) in [
        (Modern, 1, 60),
        (Modern, 5, 60),
        (Modern, 5, 7),
        (Modern, 3, 2),
        (Classic, 2, 33),
        (Original, 4, 15),
    ] {
        let level = Level {
            beam: 4,
            ..Level::new(level)
        }
        .at_speed(Speed(tenths));
        let board = play(Setup::standard(set, 17), level, 60);
        let expected = 60 * 600 / u32::from(tenths);
        let ticks = board.game().ticks();
        assert!(
            ticks.abs_diff(expected) <= expected / 20,
            "{set:?} {level:?}: {ticks} ticks"
        );
    }
}

#[test]
fn a_player_s_word_holds_its_speed() {
    let parse = |word: &str| Player::parse(word.as_ref());
    for (word, level, tenths) in [
        ("cpu:3@1.5", 3, 15),
        ("cpu@2", 5, 20),
        ("cpu:1@0,2", 1, 2),
        ("cpu:2@6.00", 2, 60),
    ] {
        let player = Player::PacedCpu(level, Speed(tenths));
        assert_eq!(parse(word), Some(player.clone()));
        assert_eq!(parse(&player.word()), Some(player));
    }
    for word in [
        "cpu:3@", "cpu@0.1", "cpu@6.1", "cpu@1.25", "cpu:6@1", "cpu@-1", "cpu@100",
    ] {
        assert_eq!(parse(word), None, "{word}");
    }
    assert_eq!(parse("./me@home"), Some(Player::Program("./me@home".into())));
}

#[test]
fn a_seed_gives_the_same_game() {
    let stream = || {
        play(Setup::standard(RuleSet::Modern, 5), Level::new(3), 150)
            .stream()
            .clone()
    };
    assert_eq!(stream(), stream());
}

#[test]
fn it_cannot_see_past_the_previews() {
    let sight = |game: &Game| (game.falling().piece, game.previews().collect::<Vec<_>>());
    let game = |seed| Game::new(Setup::standard(RuleSet::Classic, seed).into());
    let twins: Vec<Game> = (0..500)
        .map(game)
        .filter(|other| sight(other) == sight(&game(0)))
        .collect();
    assert!(twins.len() > 5);
    assert!(
        twins
            .iter()
            .all(|twin| bot::hint(twin, &|| false) == bot::hint(&twins[0], &|| false))
    );
}

#[test]
fn no_level_presses_keys_faster_than_it_states() {
    for level in (1..=5).map(Level::new) {
        let board = play(Setup::standard(RuleSet::Modern, 6), Level { beam: 4, ..level }, 60);
        let mut pause = 0;
        for input in board.stream().inputs() {
            let GameInput::Act(action) = input else {
                pause -= 1;
                continue;
            };
            assert!(pause <= 0, "{level:?} was {pause} ticks early");
            pause = if matches!(action, Action::SoftDrop | Action::HardDrop) {
                1
            } else {
                level.key_ticks as i32
            };
        }
    }
}

#[test]
fn it_attacks_with_spins_at_the_fastest_gravity() {
    let board = play(
        Setup {
            level: 20,
            ..Setup::standard(RuleSet::Modern, 7)
        },
        QUICK,
        400,
    );
    assert!(!board.game().is_over());
    // Four rows at a time, back to back, would give 200.
    assert!(board.game().attack() > 240, "{}", board.game().attack());
}

#[test]
fn it_keeps_up_with_the_fastest_original() {
    let board = play(Setup::standard(RuleSet::Original, 8), QUICK, 2000);
    assert!(!board.game().is_over() && board.game().lines() > 480);
}

#[test]
fn it_outlasts_steady_garbage() {
    for (set, every) in [(RuleSet::Modern, 6), (RuleSet::Classic, 30)] {
        let mut board = RecordedGame::new(Setup::standard(set, 9).into());
        let mut driver = Driver::new(QUICK, 0);
        for piece in 0..300 {
            if piece % every == 0 {
                board.apply(GameInput::Garbage(3));
            }
            driver.play_piece(&mut board, &|| false);
        }
        assert!(!board.game().is_over(), "{set:?}");
    }
}

#[test]
fn it_digs_out_the_garbage() {
    for set in RuleSet::ALL {
        let board = play(
            Setup {
                mode: Mode::Dig,
                ..Setup::standard(set, 10)
            },
            QUICK,
            150,
        );
        assert_eq!(board.game().ending(), Some(Ending::Finished), "{set:?}");
    }
}

#[test]
fn it_plays_other_pieces_sensibly() {
    for pictures in [PENTOMINOES, RINGS_AND_SCATTER] {
        let board = play(
            Setup {
                pieces: pieces(pictures),
                ..Setup::standard(RuleSet::Modern, 11)
            },
            QUICK,
            200,
        );
        assert!(
            !board.game().is_over() && board.game().lines() > 50,
            "{pictures}: {}",
            board.game().lines()
        );
    }
}

#[test]
fn it_plays_any_pieces_in_any_well() {
    let mut rng = Rng::with_seed(12);
    let mut games = 0;
    while games < 150 {
        let map = Bitmap::empty([4, 5, 10, 16][rng.usize(..4)], [4, 9, 20, 40][rng.usize(..4)]);
        let side = rng.usize(1..=map.width.min(map.height()));
        let scatter = |_| {
            let mut bitmap = Bitmap::empty(rng.usize(1..=side), rng.usize(1..=side));
            for row in &mut bitmap.rows {
                *row = rng.u16(..) >> (16 - bitmap.width) | 1;
            }
            bitmap
        };
        let pieces = piece_set((0..if games == 0 { 4096 } else { 5 }).map(scatter).collect());
        let standard = Setup::standard(RuleSet::ALL[games % 3], rng.u64(..));
        let setup = Setup {
            pieces,
            map: Some(map),
            mode: Mode::ALL[games % 4],
            level: rng.u32(1..=20),
            ..standard
        };
        if setup.check().is_err() {
            continue;
        }
        let level = Level {
            beam: 3,
            ..Level::new(rng.u8(1..=5))
        };
        let mut board = RecordedGame::new(setup.into());
        let mut driver = Driver::new(level, 0);
        for _ in 0..25 {
            if rng.u32(..8) == 0 {
                board.apply(GameInput::Garbage(rng.u8(1..=40)));
            }
            driver.play_piece(&mut board, &|| false);
        }
        assert!(board.game().is_over() || board.game().pieces_locked() == 25);
        games += 1;
    }
}

#[test]
fn it_recovers_when_its_answers_come_late() {
    let mut game = Game::new(
        Setup {
            level: 15,
            ..Setup::standard(RuleSet::Modern, 13)
        }
        .into(),
    );
    let mut driver = Driver::new(QUICK, 0);
    let mut rng = Rng::with_seed(13);
    let mut questions = 0;
    while game.pieces_locked() < 200 {
        assert!(!game.is_over());
        match driver.turn(&game) {
            Turn::Wait => {
                game.apply(GameInput::Tick);
            }
            Turn::Press(action) => {
                game.apply(GameInput::Act(action));
            }
            Turn::Think(question) => {
                questions += 1;
                for _ in 0..rng.u32(..10) {
                    game.apply(GameInput::Tick);
                }
                driver.accept(question.answer(&|| false));
            }
        }
    }
    assert!(questions > 200, "no route was ever spoiled");
}

/// Plays on a machine that searches so many wells in a tick. The answer is the ticks from each
/// piece's entry to its first key, the number of answers that came too late, and the game.
fn play_on_slow_machine(wells_per_tick: u32) -> (Vec<u32>, u32, Game) {
    let mut game = Game::new(Setup::standard(RuleSet::Modern, 16).into());
    let mut driver = Driver::new(Level::STRONGEST, 0);
    let mut answer = None;
    let mut entered = Some(0);
    let (mut reactions, mut late) = (Vec::new(), 0);
    while game.pieces_locked() < 150 && !game.is_over() {
        if let Some((plan, _)) = answer.take_if(|(_, ready)| *ready <= game.ticks()) {
            driver.accept(plan);
        }
        match driver.turn(&game) {
            Turn::Wait => _ = game.apply(GameInput::Tick),
            Turn::Press(action) => {
                late += u32::from(answer.take().is_some());
                reactions.extend(entered.take().map(|tick| game.ticks() - tick));
                if let Some(Event::Locked(_)) = game.apply(GameInput::Act(action)) {
                    entered = Some(game.ticks());
                }
            }
            Turn::Think(question) => {
                // The search asks whether to stop once in eight wells.
                let wells = std::cell::Cell::new(0u32);
                let plan = question.answer(&|| wells.replace(wells.get() + 8) == u32::MAX);
                answer = Some((plan, game.ticks() + wells.get().div_ceil(wells_per_tick)));
            }
        }
    }
    (reactions, late, game)
}

#[test]
fn on_a_slow_machine_it_thinks_less_and_is_never_late() {
    for (wells_per_tick, expected_late) in [(10_000, 0..=0), (60, 5..=35), (1, 150..=150)] {
        let (reactions, late, game) = play_on_slow_machine(wells_per_tick);
        assert_eq!(reactions, [Level::STRONGEST.reaction_ticks; 150]);
        assert!(expected_late.contains(&late), "{late} late at {wells_per_tick}");
        assert!(game.attack() > 50, "{} at {wells_per_tick}", game.attack());
    }
}

#[test]
fn a_stopped_search_still_moves() {
    let (mut board, mut driver) = (
        RecordedGame::new(Setup::standard(RuleSet::Modern, 14).into()),
        Driver::new(Level::STRONGEST, 0),
    );
    for _ in 0..50 {
        driver.play_piece(&mut board, &|| true);
    }
    assert!(!board.game().is_over() && board.game().lines() > 5);
}

#[test]
fn a_hint_shows_the_clear_and_the_hold_that_it_needs() {
    let mut map = Bitmap::empty(10, 20);
    map.rows[16..].fill(0b01_1111_1111);
    let mut holds = [false; 2];
    for seed in 0..30 {
        let game = Game::new(
            Setup {
                map: Some(map.clone()),
                ..Setup::standard(RuleSet::Modern, seed)
            }
            .into(),
        );
        let is_second = game.previews().next().unwrap().piece == 0;
        if game.falling().piece == 0 || is_second {
            let hint = bot::hint(&game, &|| false).unwrap();
            assert_eq!((hint.hold, hint.piece), (is_second, 0));
            assert!(game.setup().pieces[0].cells(hint.at).eq((0..4).map(|y| (9, y))));
            holds[usize::from(is_second)] = true;
        }
    }
    assert_eq!(holds, [true; 2]);
}

#[test]
fn a_pilot_plays_from_its_thread() {
    // Only the bot can lock a piece, however late its thread runs.
    let mut setup = Setup::standard(RuleSet::Modern, 15);
    setup.rules.lock_delay = u32::MAX;
    let mut game = Game::new(setup.into());
    let mut bot = BotThread::new(Level::new(4), 0);
    let mut drops = 0;
    while drops < 20 {
        assert!(!game.is_over());
        while let Some(action) = bot.next_action(&game) {
            drops += u32::from(matches!(game.apply(GameInput::Act(action)), Some(Event::Locked(_))));
        }
        game.apply(GameInput::Tick);
        std::thread::sleep(std::time::Duration::from_micros(200));
    }
    assert_eq!(game.pieces_locked(), 20);
}
