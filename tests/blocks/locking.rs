//! What `modern` does around a lock, today and in games from format 1.

use super::*;
use RuleSet::Modern;
use kostky::blocks::rules::SUBTICKS_PER_TICK;
use kostky::blocks::{Ending, RecordedGame, Replay};

/// Today's game, and the same under the rules that a replay of format 1 holds.
fn new_and_old(setup: Setup) -> [Game; 2] {
    let stored = include_str!("../stored/1/replays/1798867569000-37c1594c-modern-ultra-1-0.txt");
    let rules = Replay::parse(stored).unwrap().setup().rules;
    [setup.clone(), Setup { rules, ..setup }].map(|setup| Game::new(setup.into()))
}

/// Repeats the keys, six a second, for a minute or until the piece locks. The answer is the keys pressed.
fn stall(game: &mut Game, keys: &str) -> usize {
    for (pressed, key) in keys.chars().cycle().take(360).enumerate() {
        if game.pieces_locked() > 0 {
            return pressed;
        }
        play(game, &key.to_string());
        wait(game, 10);
    }
    usize::MAX
}

#[test]
fn moves_in_the_air_count_after_the_first_touch() {
    let presses = new_and_old(setup(Modern, "..#/###", &["#####....."; 3])).map(|mut game| {
        play(&mut game, "_");
        stall(&mut game, "RLA")
    });
    assert!(
        (15..30).contains(&presses[0]) && presses[1] == usize::MAX,
        "{presses:?}"
    );
}

#[test]
fn any_input_locks_a_piece_in_bounded_time() {
    let mut rng = Rng::with_seed(13);
    let keys: Vec<Action> = Action::ALL.into_iter().filter(|&key| key != Action::HardDrop).collect();
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 300) {
        let mut setup = random_setup(&mut rng);
        setup.mode = Mode::Endless;
        setup.level = setup.level.max(5);
        if rng.u32(..4) > 0 {
            setup.rules = Modern.rules();
        }
        let mut game = Game::new(setup.into());
        // Each row allows its resets, and each of those a delay or a fall from the highest kick.
        let row_ticks = (game.row_time() / SUBTICKS_PER_TICK) as u32 + 1;
        let rules = *game.rules();
        let bound = 2 * (game.grid().height as u32 + 2) * (rules.lock_resets + 1) * (rules.lock_delay + 9 * row_ticks);
        while !game.is_over() && game.pieces_locked() < 3 {
            let (piece, entered) = (game.pieces_locked(), game.ticks());
            while !game.is_over() && game.pieces_locked() == piece {
                // Of a few runs of keys, this player takes the one that leaves the piece highest and in the air.
                let attempt = |_| {
                    let mut tried = game.clone();
                    for _ in 0..rng.usize(..4) {
                        tried.apply(GameInput::Act(keys[rng.usize(..keys.len())]));
                    }
                    wait(&mut tried, 4);
                    tried
                };
                let worth = |tried: &Game| {
                    (
                        tried.pieces_locked() == piece,
                        tried.falling().at.y,
                        !tried.is_grounded(),
                    )
                };
                game = (0..6).map(attempt).max_by_key(worth).unwrap();
                assert!(game.ticks() - entered <= bound, "{:?}", game.setup());
            }
        }
    }
}

#[test]
fn a_piece_that_kicks_off_the_floor_without_resting_locks_too() {
    let locked = new_and_old(setup(Modern, I, &[])).map(|mut game| {
        for _ in 0..20_000 {
            // Lying one row above the floor, it has no room to stand up but by a kick.
            if game.pieces_locked() == 0 && game.piece().cells(game.falling().at).all(|(_, y)| y == 1) {
                play(&mut game, "CA");
            }
            if game.pieces_locked() == 0 {
                wait(&mut game, 1);
            }
        }
        game.pieces_locked()
    });
    assert_eq!(locked, [1, 0]);
}

#[test]
fn garbage_waits_for_a_lock_that_clears_nothing() {
    let risen = new_and_old(setup(Modern, O, &["####..####"])).map(|mut game| {
        game.apply(GameInput::Garbage(12));
        wait(&mut game, 30);
        ["X", "X"].map(|keys| play(&mut game, keys).unwrap().risen)
    });
    assert_eq!(risen, [[0, 12], [12, 0]]);
}

#[test]
fn a_blocked_entry_tries_one_row_higher() {
    let [mut new, mut old] = new_and_old(setup(Modern, O, &["....##...."; 18]));
    let entry = new.falling().at;
    play(&mut new, "X");
    play(&mut old, "X");
    assert_eq!((new.ending(), new.falling().at), (None, entry.moved(0, 1)));
    assert_eq!(old.ending(), Some(Ending::ToppedOut));
    play(&mut new, "LLX");
    assert_eq!(new.ending(), None);
    play(&mut new, "X");
    assert_eq!(new.ending(), Some(Ending::ToppedOut));
}

#[test]
fn a_sprint_keeps_its_speed() {
    let sprint = Setup {
        mode: Mode::Sprint,
        level: 2,
        ..setup(Modern, "##########", &[])
    };
    let speeds = new_and_old(sprint).map(|mut game| {
        play(&mut game, &"X".repeat(35));
        game.row_time()
    });
    assert_eq!(speeds, [2, 4].map(|level| Modern.row_time(level, 35)));
}

#[test]
fn an_old_game_keeps_its_rules_and_its_table_when_it_is_saved_again() {
    use kostky::blocks::high_scores::Category;
    let [new, old] = new_and_old(Setup::standard(Modern, 1));
    let saved = Replay::solo(RecordedGame::new(old.setup().clone())).to_text();
    assert_eq!(Replay::parse(&saved).unwrap().setup(), old.setup());
    assert_eq!(Category::of(new.setup()), Category::of(old.setup()));
}
