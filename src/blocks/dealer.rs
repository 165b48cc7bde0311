//! The order of the pieces.

use super::setup::Setup;
use fastrand::Rng;
use std::collections::VecDeque;

/// A piece by its place in the set, with the rotation in which it enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dealt {
    pub piece: usize,
    pub rotation: u8,
}

#[derive(Clone, Debug)]
pub struct Dealer {
    rng: Rng,
    bag: Vec<u16>,
    /// In practice it may hold more pieces than the player sees.
    pub previews: VecDeque<Dealt>,
}

impl Dealer {
    pub fn new(setup: &Setup) -> Dealer {
        Dealer {
            rng: Rng::with_seed(setup.seed),
            bag: Vec::new(),
            previews: VecDeque::new(),
        }
    }

    pub fn deal(&mut self, setup: &Setup) -> Dealt {
        while self.previews.len() <= setup.rules.previews as usize {
            let drawn = self.draw(setup);
            self.previews.push_back(drawn);
        }
        self.previews.pop_front().unwrap_or_default()
    }

    /// These pieces come next, and then a new bag.
    pub fn set_queue(&mut self, pieces: &[usize]) {
        self.bag.clear();
        self.previews.clear();
        for &piece in pieces {
            self.previews.push_back(Dealt { piece, rotation: 0 });
        }
    }

    /// Every draw is a `u32`, because a `usize` draw differs between machines.
    fn draw(&mut self, setup: &Setup) -> Dealt {
        if self.bag.is_empty() {
            self.bag.extend(0..setup.pieces.len() as u16);
        }
        let place = self.rng.u32(..self.bag.len() as u32) as usize;
        let piece = if setup.rules.bag {
            self.bag.swap_remove(place)
        } else {
            self.bag[place]
        };
        let rotation = if setup.rules.random_rotation {
            self.rng.u32(..4) as u8
        } else {
            0
        };
        Dealt {
            piece: piece.into(),
            rotation,
        }
    }
}
