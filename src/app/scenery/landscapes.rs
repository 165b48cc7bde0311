//! The drawing of each scene, from the sky to the nearest layer. The numbers here are the artwork:
//! places and sizes in the thousandths of [`Sketch`]. What matters most stands at the sides, clear of the well.

use super::scene::{FAR, FAR_SHADE, HAZE, LAMP, MIDDLE, NEAR, SUN, Scene};
use super::shapes::{BOTTOM, Sketch, wave, zigzag};
use crate::gfx::Canvas;

pub fn draw(canvas: &mut Canvas, scene: Scene) {
    let sketch = &mut Sketch::new(canvas, scene as u64);
    // The middles of the two margins.
    let left = (sketch.width - 900).max(0) / 4 + 20;
    let right = sketch.width - left;
    match scene {
        Scene::Town => town(sketch, left, right),
        Scene::Castle => castle(sketch, left, right),
        Scene::Forest => forest(sketch, right),
        Scene::Sea => sea(sketch, left, right),
        Scene::Mountains => mountains(sketch, left, right),
        Scene::Mine => mine(sketch),
    }
}

fn town(sketch: &mut Sketch, left: i32, right: i32) {
    sketch.sky(720);
    sketch.stars(300);
    sketch.oval(right - 20, 600, 190, 190, SUN);
    sketch.clouds(330, 520);
    sketch.land(FAR, &|x| 650 + wave(x, 380, 70, 1));
    for place in (30..sketch.width + 60).step_by(105) {
        let (x, top, roof) = (
            place + sketch.between(-30, 30),
            sketch.between(610, 690),
            sketch.between(50, 90),
        );
        sketch.tower(x, top, 18, roof, FAR_SHADE);
        sketch.tower(x + 45, top + 80, 90, 22, FAR_SHADE);
    }
    // A church with two spires, each with a pinnacle on either side.
    for x in [left - 42, left + 42] {
        sketch.tower(x, 540, 44, 190, MIDDLE);
        sketch.tower(x - 24, 520, 5, 60, MIDDLE);
        sketch.tower(x + 24, 520, 5, 60, MIDDLE);
        sketch.block(x, 575, 7, 30, LAMP);
    }
    sketch.tower(left, 660, 60, 70, MIDDLE);
    sketch.oval(right + 50, 700, 110, 130, MIDDLE);
    sketch.tower(right + 50, 610, 16, 55, MIDDLE);
    sketch.block(right + 50, 700, 120, 200, MIDDLE);
    for (color, highest, widest) in [(MIDDLE, 770, 80), (NEAR, 865, 120)] {
        let mut x = 0;
        while x < sketch.width + widest {
            let (width, top) = (
                sketch.between(widest / 2, widest),
                sketch.between(highest, highest + 50),
            );
            sketch.tower(x + width / 2, top, width, width / 2, color);
            sketch.block(x + width / 4, top - width / 2, 8, width / 2, color);
            sketch.windows(x + width / 2, top + 14, width - 10, if color == NEAR { 2 } else { 1 });
            x += width;
        }
    }
}

fn castle(sketch: &mut Sketch, left: i32, right: i32) {
    sketch.sky(720);
    sketch.oval(left, 250, 110, 110, SUN);
    sketch.clouds(130, 480);
    sketch.land(FAR, &|x| 590 + wave(x, 300, 120, 2));
    sketch.land(FAR_SHADE, &|x| 690 + wave(x, 420, 90, 3));
    sketch.block(right, 560, 200, 200, MIDDLE);
    for merlon in -4..=4 {
        sketch.block(right + merlon * 22, 548, 9, 14, MIDDLE);
    }
    for (dx, top, width) in [(-95, 510, 36), (-25, 410, 56), (35, 470, 40), (100, 525, 32)] {
        sketch.tower(right + dx, top, width, width * 3 / 2, MIDDLE);
        sketch.block(right + dx, top + 20, 7, 18, LAMP);
    }
    sketch.block(right - 25, 285, 0, 45, MIDDLE);
    sketch.block(right - 10, 285, 26, 14, LAMP);
    let castle_hill = |x: i32| 630 + (x - right).abs().min(2000).pow(2) / 520;
    sketch.land(MIDDLE, &|x| castle_hill(x).min(790 + wave(x, 350, 70, 4)));
    let meadow = |x| 870 + wave(x, 450, 80, 5);
    sketch.land(NEAR, &meadow);
    for place in (40..sketch.width).step_by(170) {
        let (x, size) = (place + sketch.between(-60, 60), sketch.between(50, 95));
        sketch.block(x, meadow(x) - size / 2, size / 7, size, NEAR);
        sketch.oval(x, meadow(x) - size * 2 / 3, size, size * 2 / 3, NEAR);
        sketch.oval(x, meadow(x) - size, size * 2 / 3, size * 2 / 3, NEAR);
    }
    sketch.scatter(18, 945, BOTTOM, LAMP);
}

fn forest(sketch: &mut Sketch, right: i32) {
    sketch.sky(760);
    sketch.stars(450);
    sketch.oval(right, 220, 140, 140, SUN);
    sketch.oval(right - 24, 200, 30, 30, HAZE);
    sketch.oval(right + 26, 246, 20, 20, HAZE);
    for (color, ground, tallest, spacing) in [(FAR, 700, 130, 30), (MIDDLE, 820, 260, 70), (NEAR, 960, 520, 210)] {
        let floor = |x| ground + wave(x, 400, 70, color.into());
        sketch.land(color, &floor);
        for place in (0..sketch.width + spacing).step_by(spacing as usize) {
            let (x, height) = (
                place + sketch.between(0, spacing / 2),
                sketch.between(tallest / 2, tallest),
            );
            sketch.fir(x, floor(x) + 10, height, color);
        }
    }
    sketch.scatter(26, 700, 970, LAMP);
}

fn sea(sketch: &mut Sketch, left: i32, right: i32) {
    const HORIZON: i32 = 680;
    sketch.sky(HORIZON);
    sketch.stars(200);
    sketch.oval(left + 20, HORIZON - 30, 200, 200, SUN);
    sketch.clouds(300, 540);
    sketch.land(FAR, &|_| HORIZON);
    sketch.land(FAR_SHADE, &|x| 770 + wave(x, 60, 8, 1));
    for _ in 0..sketch.width / 20 {
        let (x, y) = (sketch.between(0, sketch.width), sketch.between(HORIZON + 10, 900));
        sketch.block(x, y, (y - HORIZON) / 5 + 8, 0, MIDDLE);
    }
    for y in (HORIZON + 8..860).step_by(14) {
        let (x, width) = (left + sketch.between(0, 40), sketch.between(40, 190) * (900 - y) / 220);
        sketch.block(x, y, width, 4, if y < 760 { SUN } else { HAZE });
    }
    // A boat, and a lighthouse on its rock.
    sketch.peak(left + 150, 635, 50, 70, NEAR);
    sketch.oval(left + 150, 716, 80, 16, NEAR);
    sketch.columns(HAZE, &|x| {
        let spread = (right - x).clamp(0, 330) % 330 / 9;
        (418 - spread, 418 + spread)
    });
    sketch.tower(right, 400, 40, 36, NEAR);
    sketch.columns(NEAR, &|x| (((x - right).abs() * 16 + 100).clamp(440, BOTTOM), BOTTOM));
    sketch.block(right, 404, 26, 28, LAMP);
    sketch.block(right, 436, 66, 9, NEAR);
    sketch.block(right, 520, 7, 18, LAMP);
    sketch.land(MIDDLE, &|x| 890 + wave(x, 70, 22, 2));
    let rock = |x: i32| 690 + (x - right).abs().min(2000).pow(2) / 190 + zigzag(x, 30, 26, 3);
    sketch.land(NEAR, &|x| rock(x).min(950 + wave(x, 90, 26, 4)));
}

fn mountains(sketch: &mut Sketch, left: i32, right: i32) {
    sketch.sky(700);
    sketch.stars(420);
    sketch.oval(left, 170, 70, 70, SUN);
    for place in (0..sketch.width + 200).step_by(190) {
        let (x, tip) = (place + sketch.between(-50, 50), sketch.between(340, 520));
        let slope = move |at: i32| tip + (at - x).abs() * 5 / 4 + zigzag(at, 30, 18, 7);
        sketch.land(FAR, &slope);
        // The side away from the moon is in shade, and the top is under snow.
        sketch.columns(FAR_SHADE, &|at| {
            (slope(at), (tip + (at - x) * 5 + zigzag(at, 9, 90, 6)).min(BOTTOM))
        });
        sketch.columns(HAZE, &|at| (slope(at), tip + 70 + zigzag(at, 17, 50, 8)));
    }
    sketch.land(MIDDLE, &|x| 660 + zigzag(x + 90, 170, 150, 9) + zigzag(x, 28, 16, 10));
    let slope = |x| 880 + wave(x, 380, 70, 11);
    sketch.land(NEAR, &slope);
    for place in (0..sketch.width).step_by(75) {
        let (x, height) = (place + sketch.between(0, 50), sketch.between(70, 170));
        sketch.fir(x, slope(x) + 10, height, NEAR);
    }
    sketch.tower(right, slope(right) - 45, 90, 50, NEAR);
    sketch.block(right - 18, slope(right) - 34, 14, 16, LAMP);
    sketch.block(right + 18, slope(right) - 34, 14, 16, LAMP);
    sketch.scatter(30, 500, BOTTOM, HAZE);
}

fn mine(sketch: &mut Sketch) {
    const FLOOR: i32 = 890;
    sketch.sky(800);
    for (color, gap, longest, spacing) in [(FAR, 230, 230, 60), (MIDDLE, 130, 260, 110), (NEAR, 40, 240, 150)] {
        sketch.columns(color, &|x| (0, gap + wave(x, 130, 70, color.into())));
        sketch.land(color, &|x| 960 - gap + wave(x, 150, 40, u64::from(color) + 9));
        for place in (0..sketch.width).step_by(spacing) {
            let (x, length) = (place + sketch.between(0, 60), sketch.between(longest / 3, longest));
            sketch.peak(x, gap + length, length / 3, -length, color);
            if color != NEAR {
                sketch.peak(x + 30, 990 - gap - length * 2 / 3, length / 3, length * 2 / 3, color);
            }
        }
    }
    for x in (110..sketch.width).step_by(690) {
        // Two wooden props with a lamp between them, and crystals at their foot.
        sketch.block(x, 0, 22, FLOOR, NEAR);
        sketch.block(x + 300, 0, 22, FLOOR, NEAR);
        sketch.block(x + 150, 400, 360, 24, NEAR);
        sketch.block(x + 150, 420, 0, 50, NEAR);
        sketch.oval(x + 150, 485, 64, 64, HAZE);
        sketch.block(x + 150, 472, 14, 26, LAMP);
        for (dx, height) in [(-70, 40), (-52, 72), (-34, 30)] {
            sketch.peak(x + dx, FLOOR - height, 22, height, SUN);
        }
        // A cart.
        sketch.oval(x + 190, FLOOR - 82, 100, 44, LAMP);
        sketch.block(x + 190, FLOOR - 80, 120, 58, NEAR);
        sketch.oval(x + 158, FLOOR - 16, 34, 34, NEAR);
        sketch.oval(x + 222, FLOOR - 16, 34, 34, NEAR);
    }
    sketch.land(NEAR, &|_| FLOOR);
    sketch.columns(HAZE, &|x| (FLOOR, FLOOR + if x % 50 < 14 { 16 } else { 6 }));
    sketch.scatter(16, 0, 130, SUN);
}
