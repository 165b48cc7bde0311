use super::inputs::{Observer, SITE_ROWS, SITUATION_ROWS};
use super::network::Network;
use super::seats::{SPAN, Seats};
use super::*;
use crate::blocks::piece::piece_set;
use crate::blocks::{Bitmap, Pieces};
use fastrand::Rng;

fn random_set(side: usize, most: usize, rng: &mut Rng) -> Pieces {
    let count = rng.usize(1..=most);
    let scatter = |_| {
        let mut bitmap = Bitmap::empty(rng.usize(1..=side), rng.usize(1..=side));
        for row in &mut bitmap.rows {
            *row = rng.u16(..) >> (16 - bitmap.width);
        }
        bitmap.rows[0] |= 1;
        bitmap
    };
    piece_set((0..count).map(scatter).collect())
}

#[test]
fn seats_name_the_pieces_that_touch_the_surface_in_each_of_their_columns() {
    let rng = &mut Rng::with_seed(1);
    let mut seated = 0;
    for _ in 0..500 {
        let set = random_set(SPAN, 16, rng);
        let heights = [(); SPAN].map(|()| rng.i32(0..3));
        let sits = |form: &crate::blocks::piece::Form| {
            let gap = |x: usize| {
                let bottom = form.cells().find(|cell| cell.0 == x as i32)?.1;
                Some(bottom - heights[x])
            };
            (0..SPAN).filter_map(gap).all(|other| Some(other) == gap(0))
        };
        let expected = set.iter().filter(|piece| piece.forms.iter().any(sits)).count();
        let seats = Seats::new(&set);
        let rotations = seats.rotations_on(&heights);
        assert_eq!(seats.pieces_of(rotations).count_ones() as usize, expected, "{set:?}");
        seated += expected;
    }
    assert!(seated > 500, "only {seated} pieces had a seat");
}

#[test]
fn any_well_with_any_set_gets_the_same_score_on_every_processor() {
    let rng = &mut Rng::with_seed(2);
    let networks = Processor::available().into_iter();
    let networks: Vec<_> = networks.map(|processor| Network::new(FILE, processor)).collect();
    for _ in 0..300 {
        let observer = Observer::new(&random_set([3, 16][rng.usize(..2)], 80, rng), rng.bool());
        let mut field = Field::empty(rng.usize(4..=16));
        let stack = rng.u32(1..=60);
        for column in &mut field.columns[..field.width] {
            *column = (rng.u64(..) | rng.u64(..)) >> (64 - rng.u32(1..=stack));
        }
        field.clear_full_rows();
        let inputs = observer.observe(&field, rng.i32(-36..=40));
        assert!(inputs.sites().as_flattened().iter().all(|&input| input < SITE_ROWS));
        assert!(inputs.situation.iter().all(|&input| input < SITUATION_ROWS));
        for network in &networks {
            assert_eq!(network.score(&inputs), TRAINED.score(&inputs), "{field:?}");
        }
    }
}

#[test]
fn a_pit_is_a_danger_only_to_a_set_that_cannot_fill_it() {
    let cost_of_pits = |pictures: &[&str]| {
        let set = piece_set(pictures.iter().filter_map(|line| Bitmap::from_line(line)).collect());
        let observer = Observer::new(&set, false);
        let mut field = Field::empty(10);
        field.columns[..8].fill(0b11);
        let level = TRAINED.score(&observer.observe(&field, 14));
        field.columns.swap(2, 8);
        field.columns.swap(5, 9);
        level - TRAINED.score(&observer.observe(&field, 14))
    };
    let thin = cost_of_pits(&["####", "#../###", "..#/###", ".#./###"]);
    let thick = cost_of_pits(&["##/##", "##./.##", ".##/##.", ".#./###"]);
    assert!(thick > thin, "{thick} and {thin}");
}
