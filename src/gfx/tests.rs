//! The blitter against pictures, and against plain per-pixel rules at any coordinates.

use super::*;
use fastrand::Rng;

fn picture(width: i32, height: i32, draw: impl FnOnce(&mut Canvas)) -> String {
    let mut canvas = Canvas::new(width, height);
    draw(&mut canvas);
    let row = |row: &[Color]| {
        row.iter()
            .map(|&pixel| if pixel == 0 { '.' } else { '#' })
            .collect::<String>()
    };
    canvas
        .pixels()
        .chunks(width as usize)
        .map(row)
        .collect::<Vec<_>>()
        .join(" ")
}

fn wild(rng: &mut Rng) -> i32 {
    match rng.u8(..8) {
        0 => i32::MIN + rng.i32(0..30),
        1 => i32::MAX - rng.i32(0..30),
        2 => rng.i32(..),
        _ => rng.i32(-10..30),
    }
}

fn wild_rect(rng: &mut Rng) -> Rect {
    Rect::new(wild(rng), wild(rng), wild(rng), wild(rng))
}

fn covers(rect: Rect, (x, y): (i32, i32)) -> bool {
    let within =
        |at: i32, start: i32, length: i32| (0..i64::from(length)).contains(&(i64::from(at) - i64::from(start)));
    within(x, rect.x, rect.w) && within(y, rect.y, rect.h)
}

#[test]
fn shapes_look_right() {
    let all = Rect::new(0, 0, 5, 5);
    assert_eq!(
        picture(5, 5, |c| c.outline(all.inset(1), 1)),
        "..... .###. .#.#. .###. ....."
    );
    assert_eq!(picture(5, 5, |c| c.disc(all, 1)), ".###. ##### ##### ##### .###.");
    assert_eq!(
        picture(5, 5, |c| c.ring(all.inset(-1), 2, 1)),
        "##### #...# #...# #...# #####"
    );
    assert_eq!(picture(5, 3, |c| c.line((4, 0), (0, 2), 1)), "...## .##.. #....");
    assert_eq!(
        picture(3, 3, |c| c.line((i32::MIN, i32::MIN), (i32::MAX, i32::MAX), 1)),
        "#.. .#. ..#"
    );
    assert_eq!(picture(8, 3, |c| c.text(0, -7, "LT", 1)), "#....... #....... #####...");
    assert_eq!(
        picture(6, 3, |c| c.text_scaled(0, -17, "L", 1, 2)),
        "##.... ###### ######"
    );
}

#[test]
fn fill_and_blend_touch_exactly_the_clipped_rectangle() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let (rect, clip, percent) = (wild_rect(&mut rng), wild_rect(&mut rng), wild(&mut rng));
        let mut canvas = Canvas::new(21, 13);
        canvas.set_clip(clip);
        canvas.fill(rect, 0x804020);
        canvas.blend(rect, 0xFFFFFF, percent);
        for (at, &pixel) in (0..).zip(canvas.pixels()) {
            let inside = covers(rect, (at % 21, at / 21)) && covers(clip, (at % 21, at / 21));
            assert_eq!(
                pixel,
                if inside { mix(0x804020, 0xFFFFFF, percent) } else { 0 },
                "{rect:?} in {clip:?}"
            );
        }
    }
}

#[test]
fn clipping_hides_pixels_and_changes_no_others() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20_000 {
        let (rect, clip, number, shape) = (wild_rect(&mut rng), wild_rect(&mut rng), wild(&mut rng), rng.u8(..7));
        let (width, height) = (rng.i32(-1..20), rng.i32(-1..20));
        let [whole, clipped] = [Rect::new(0, 0, 20, 20), clip].map(|limit| {
            let mut canvas = Canvas::new(width, height);
            canvas.set_clip(limit);
            match shape {
                0 => canvas.outline(rect, 1),
                1 => canvas.line((rect.x, rect.y), (rect.w, rect.h), 1),
                2 => canvas.disc(rect, 1),
                3 => canvas.ring(rect, number, 1),
                4 => canvas.text_scaled(rect.x, rect.y, "Žluť 棋", 1, number),
                5 => canvas.fill(rect.inset(number), 1),
                _ => canvas.fill(rect.centred(number, clip.w).moved(clip.x, number), 1),
            }
            canvas
        });
        for (at, (&whole, &clipped)) in (0..).zip(whole.pixels().iter().zip(clipped.pixels())) {
            assert_eq!(
                clipped,
                if covers(clip, (at % width, at / width)) {
                    whole
                } else {
                    0
                },
                "{shape} {rect:?}"
            );
        }
    }
}

#[test]
fn mix_runs_from_one_colour_to_the_other() {
    let mixed = [-5, 0, 50, 100, 500].map(|percent| mix(0xFF0020, 0x00FF40, percent));
    assert_eq!(mixed, [0xFF0020, 0xFF0020, 0x7F7F30, 0x00FF40, 0x00FF40]);
}

#[test]
fn every_letter_has_a_picture_of_its_own() {
    let accented = "áäčďéěíĺľňóôŕřšťúůýž";
    let letters = format!(
        "{}{accented}{}←→↑↓…×·✓◀▶±",
        String::from_iter(' '..='~'),
        accented.to_uppercase()
    );
    let mut seen = vec![font::glyph('棋')];
    for letter in letters.chars() {
        assert!(font::has(letter) && !seen.contains(&font::glyph(letter)), "{letter}");
        seen.push(font::glyph(letter));
    }
    assert!(!font::has('棋') && !font::has('\u{10041}') && font::glyph('\n') != font::glyph(' '));
    assert_eq!(font::width("kůň"), 18);
}
