//! The ticks that the loop may sleep through.

use super::*;

#[test]
fn quiet_ticks_change_nothing_to_see_or_hear() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (set, level) in [
        (RuleSet::Original, 1),
        (RuleSet::Classic, 9),
        (RuleSet::Modern, 1),
        (RuleSet::Modern, 12),
    ] {
        let mut player = Player::new(Start::Play(Setup {
            level,
            ..Setup::standard(set, 1)
        }));
        let (mut quiet_ticks, mut other_ticks) = (0, 0);
        while quiet_ticks + other_ticks < 1500 && player.app.pace() == Pace::Normal {
            let key = [Key::Left, Key::Right, Key::Up, Key::Down][rng.usize(..4)];
            match rng.u8(..24) {
                0 => player.send(Input::KeyDown(key)),
                1..8 => player.send(Input::KeyUp(key)),
                _ => {}
            }
            player.app.take_changed();
            for _ in 0..player.app.quiet_ticks() {
                player.app.tick();
                assert!(!player.app.take_changed(), "{set:?}");
                assert!(player.app.take_requests().is_empty(), "{set:?}");
                quiet_ticks += 1;
            }
            player.wait(1);
            other_ticks += 1;
        }
        assert!(quiet_ticks > 100, "{set:?} at level {level}: {quiet_ticks}");
    }
}
