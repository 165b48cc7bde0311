//! The engine's games against itself, which serve twice. They teach the network, and, as the two players' search
//! numbers are nudged in opposite directions, their results tune the search (simultaneous perturbation).

use crate::error::Fallible;
use crate::folder::Folder;
use crate::play;
use crate::player::Player;
use fastrand::Rng;
use kostky::five::engine::tuning::Tuning;

const PAIRS_PER_ROUND: usize = 250;
/// The share of moves that explore instead of being the best.
const EXPLORATION: f32 = 0.06;
/// How far one won game moves a search number, in its steps.
const TUNING_RATE: f32 = 0.005;

/// The search numbers, unrounded, in the order of `Tuning::parameters`.
struct Estimates(Vec<f32>);

impl Estimates {
    fn nudge(&mut self, nudges: &[f32], factor: f32) {
        for (value, nudge) in self.0.iter_mut().zip(nudges) {
            *value += factor * nudge;
        }
    }

    fn rounded(&self, nudges: &[f32], factor: f32) -> Tuning {
        let mut tuning = Tuning::BEST;
        for (index, parameter) in tuning.parameters().into_iter().enumerate() {
            *parameter.value = (self.0[index] + factor * nudges[index]).round() as i32;
        }
        tuning
    }
}

/// Each round takes the folder's weights anew, so a fit can run beside it.
pub fn play_rounds(folder: &Folder, rounds: u32, nodes: u64) -> Fallible {
    let mut rng = Rng::new();
    let mut start = folder.tuning()?;
    let parameters = start.parameters();
    let mut estimates = Estimates(parameters.iter().map(|parameter| *parameter.value as f32).collect());
    let mut nudges: Vec<f32> = parameters.iter().map(|parameter| parameter.step as f32).collect();
    for _ in 0..rounds {
        let weights = folder.weights()?;
        let mut players = [Player::new(&weights, nodes), Player::new(&weights, nodes)];
        let mut games = Vec::new();
        for _ in 0..PAIRS_PER_ROUND {
            for nudge in &mut nudges {
                *nudge *= if rng.bool() { 1.0 } else { -1.0 };
            }
            players[0].state.tuning = estimates.rounded(&nudges, 1.0);
            players[1].state.tuning = estimates.rounded(&nudges, -1.0);
            let (pair, lead) = play::pair(&mut players, EXPLORATION, &mut rng);
            estimates.nudge(&nudges, TUNING_RATE * lead as f32);
            games.extend(pair);
        }
        folder.add_games(&games)?;
        folder.save_tuning(estimates.rounded(&nudges, 0.0))?;
    }
    Ok(())
}
