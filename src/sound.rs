//! The sound effects. Each is a few notes, and a note is a wave that glides
//! between two pitches while it fades; there are no samples, and no floats.

/// Samples a second.
pub const RATE: u32 = 48_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Select,
    Confirm,
    Refuse,
    Move,
    Turn,
    Hold,
    Lock,
    HardDrop,
    Clear,
    /// A clear in a run of them: each is a step higher than the last.
    Combo(u8),
    BigClear,
    PerfectClear,
    /// The stack is near the top.
    Warning,
    /// The best result so far.
    Record,
    LevelUp,
    Garbage,
    Countdown,
    Go,
    Stone,
    Win,
    Lose,
}

#[derive(Clone, Copy)]
enum Wave {
    /// A sine: round, good for thuds.
    Soft,
    /// A sine with two overtones: a toy xylophone.
    Chime,
    /// Random levels joined by slopes; the pitch says how many a second.
    Noise,
}

#[derive(Clone, Copy)]
struct Note {
    wave: Wave,
    start_ms: u16,
    length_ms: u16,
    from_hz: u16,
    to_hz: u16,
    /// Percent of the loudest that a note can be.
    level: u8,
}

const fn glide(wave: Wave, length_ms: u16, from_hz: u16, to_hz: u16, level: u8) -> Note {
    Note {
        wave,
        start_ms: 0,
        length_ms,
        from_hz,
        to_hz,
        level,
    }
}

/// One chime after another, `step_ms` apart; the last rings twice as long.
const fn tune<const N: usize>(pitches: [u16; N], step_ms: u16, level: u8) -> [Note; N] {
    let mut notes = [glide(Wave::Chime, 0, 0, 0, 0); N];
    let mut at = 0;
    while at < N {
        let length_ms = step_ms * if at + 1 == N { 6 } else { 3 };
        notes[at] = Note {
            start_ms: at as u16 * step_ms,
            ..glide(Wave::Chime, length_ms, pitches[at], pitches[at], level)
        };
        at += 1;
    }
    notes
}

impl Sound {
    /// The tunes share one key, C, so that sounds which overlap agree.
    fn notes(self) -> &'static [Note] {
        use Wave::*;
        match self {
            Sound::Select => const { &[glide(Soft, 45, 784, 784, 35)] },
            Sound::Confirm => const { &tune([523, 784], 40, 50) },
            Sound::Refuse => const { &[glide(Chime, 170, 196, 147, 70)] },
            Sound::Move => const { &[glide(Soft, 30, 440, 392, 28)] },
            Sound::Turn => const { &[glide(Soft, 55, 523, 784, 34)] },
            Sound::Hold => const { &[glide(Chime, 110, 330, 659, 38), glide(Noise, 80, 2000, 6000, 10)] },
            Sound::Lock => const { &[glide(Soft, 80, 220, 131, 60), glide(Noise, 25, 3000, 1500, 20)] },
            Sound::HardDrop => const { &[glide(Soft, 150, 196, 55, 100), glide(Noise, 90, 4000, 500, 40)] },
            Sound::Clear | Sound::Combo(_) => const { &tune([523, 659, 784], 45, 55) },
            Sound::BigClear => const { &tune([523, 659, 784, 1047, 1319, 1568], 50, 60) },
            Sound::PerfectClear => const { &tune([523, 784, 1047, 1319, 1568, 2093, 1568, 2093], 65, 55) },
            Sound::Warning => const { &tune([494, 349, 494, 349], 90, 45) },
            Sound::Record => const { &tune([392, 392, 392, 523, 659, 784, 659, 784, 1047], 95, 60) },
            Sound::LevelUp => const { &tune([392, 523, 392, 523, 784], 70, 50) },
            Sound::Garbage => const { &[glide(Chime, 220, 82, 131, 70), glide(Noise, 220, 400, 900, 55)] },
            Sound::Countdown => const { &tune([523], 30, 55) },
            Sound::Go => const { &tune([1047], 65, 55) },
            Sound::Stone => const { &[glide(Soft, 55, 659, 440, 65), glide(Noise, 18, 9000, 4000, 55)] },
            Sound::Win => const { &tune([523, 659, 784, 1047, 784, 1047], 110, 55) },
            Sound::Lose => const { &tune([392, 330, 262, 196], 140, 55) },
        }
    }

    /// How much higher than written it is played, in percent. A combo climbs the major scale, and stops an octave up.
    fn pitch_percent(self) -> u32 {
        const SCALE: [u32; 8] = [100, 112, 126, 133, 150, 168, 189, 200];
        match self {
            Sound::Combo(length) => SCALE[usize::from(length).min(SCALE.len() - 1)],
            _ => 100,
        }
    }
}

/// A note that is sounding, or waiting for its turn.
struct Voice {
    sound: Sound,
    note: Note,
    /// The note's loudest sample.
    peak: i32,
    /// In samples; negative before the note starts.
    age: i32,
    /// Waves so far, in 65,536ths.
    phase: u32,
}

const SAMPLES_PER_MS: i32 = RATE as i32 / 1000;
/// Fractions are whole numbers here, and this one stands for 1.
const ONE: i32 = 1024;
/// A note swells for this long, because a sudden start is heard as a click.
const RISE_MS: i32 = 2;
/// A sound that starts again within this time is played once.
const MERGE_MS: i32 = 20;
const MOST_VOICES: usize = 32;
const LOUDEST: u8 = 10;

impl Voice {
    fn length(&self) -> i32 {
        i32::from(self.note.length_ms) * SAMPLES_PER_MS
    }

    fn next_sample(&mut self) -> i32 {
        self.age += 1;
        if !(0..self.length()).contains(&self.age) {
            return 0;
        }
        let (from, to) = (i32::from(self.note.from_hz), i32::from(self.note.to_hz));
        let left = (self.length() - self.age) * ONE / self.length();
        let hertz = to + (from - to) * left / ONE;
        self.phase = self
            .phase
            .wrapping_add(((hertz as u32 * self.sound.pitch_percent() / 100) << 16) / RATE);
        let wave = match self.note.wave {
            Wave::Soft => sine(self.phase),
            Wave::Chime => (5 * sine(self.phase) + 2 * sine(self.phase << 1) + sine(self.phase.wrapping_mul(3))) / 7,
            Wave::Noise => noise(self.phase),
        };
        let rise = (self.age * ONE / (RISE_MS * SAMPLES_PER_MS)).min(ONE);
        // A parabola fades like something struck.
        let fall = left * left / ONE;
        let sample = wave * self.peak / ONE;
        sample * rise / ONE * fall / ONE
    }
}

/// From `-ONE` to `ONE`. Two parabolas are sine enough for the ear.
fn sine(phase: u32) -> i32 {
    let x = i32::from(phase as i16);
    x * (32_768 - x.abs()) / (1 << 18)
}

/// From `-ONE` to `ONE`: a slope from this wave's random level to the next one's.
fn noise(phase: u32) -> i32 {
    // The shift keeps 11 bits, the sign among them.
    let level = |step: u32| fastrand::Rng::with_seed(step.into()).i32(..) >> 21;
    let (here, next) = (level(phase >> 16), level((phase >> 16) + 1));
    here + (next - here) * i32::from(phase as u16) / 65_536
}

/// Adds up the sounds that are playing.
#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
}

impl Mixer {
    /// `volume` runs from 1 to 10.
    pub fn start(&mut self, sound: Sound, volume: u8) {
        // Ten boards may clear a row in one tick; that is one sound, not one ten times as loud.
        let just_begun = |voice: &Voice| voice.sound == sound && voice.age < MERGE_MS * SAMPLES_PER_MS;
        if self.voices.len() >= MOST_VOICES || self.voices.iter().any(just_begun) {
            return;
        }
        // The ear hears ratios, so the steps grow with the volume.
        let volume = i32::from(volume.min(LOUDEST));
        for &note in sound.notes() {
            let peak = i32::from(note.level) * volume * (volume + 4);
            let age = -i32::from(note.start_ms) * SAMPLES_PER_MS;
            self.voices.push(Voice {
                sound,
                note,
                peak,
                age,
                phase: 0,
            });
        }
    }

    /// Writes the next samples, and tells whether anything was playing.
    pub fn fill(&mut self, samples: &mut [i16]) -> bool {
        for sample in samples {
            let sum: i32 = self.voices.iter_mut().map(Voice::next_sample).sum();
            *sample = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        let sounding = !self.voices.is_empty();
        self.voices.retain(|voice| voice.age < voice.length());
        sounding
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::*;
    use super::*;

    #[rustfmt::skip]
    const ALL: [Sound; 22] = [
        Select, Confirm, Refuse, Move, Turn, Hold, Lock, HardDrop, Clear, BigClear, LevelUp, Garbage, Countdown, Go,
        Stone, Win, Lose, Combo(1), Combo(9), PerfectClear, Warning, Record,
    ];

    fn render(sounds: &[Sound], volume: u8) -> Vec<i16> {
        let mut mixer = Mixer::default();
        for &sound in sounds {
            mixer.start(sound, volume);
        }
        let mut block = [0; 480];
        let mut all = Vec::new();
        while mixer.fill(&mut block) {
            all.extend(block);
        }
        all
    }

    fn peak(samples: &[i16]) -> u16 {
        samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
    }

    #[test]
    fn every_sound_is_short_audible_unclipped_and_its_own() {
        let mut heard = Vec::new();
        for sound in ALL {
            let samples = render(&[sound], 10);
            assert!(samples.len() <= RATE as usize * 3 / 2, "{sound:?}");
            assert!(
                (2000..24_000).contains(&peak(&samples)),
                "{sound:?} peaks at {}",
                peak(&samples)
            );
            assert!(
                peak(&samples[..3]) < 300 && peak(&samples[samples.len() - 20..]) < 30,
                "{sound:?} clicks"
            );
            assert!(!heard.contains(&samples), "{sound:?}");
            heard.push(samples);
        }
    }

    #[test]
    fn a_note_has_its_pitch() {
        let tenth_of_a_second = &render(&[Go], 10)[..RATE as usize / 10];
        let waves = tenth_of_a_second
            .windows(2)
            .filter(|pair| pair[0] < 0 && pair[1] >= 0)
            .count();
        assert_eq!(waves, 1047 / 10);
    }

    #[test]
    fn a_combo_climbs_to_the_octave() {
        // The last note rings alone in this tenth of a second.
        let hertz = |sound| {
            let alone = &render(&[sound], 10)[RATE as usize / 5..][..RATE as usize / 10];
            10 * alone.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
        };
        let pitches = [
            Clear,
            Combo(1),
            Combo(2),
            Combo(3),
            Combo(4),
            Combo(5),
            Combo(6),
            Combo(7),
        ]
        .map(hertz);
        assert!(
            pitches.is_sorted_by(|lower, higher| lower + 30 < *higher),
            "{pitches:?}"
        );
        assert!(
            pitches[0].abs_diff(784) <= 10 && pitches[7].abs_diff(1568) <= 10,
            "{pitches:?}"
        );
        assert_eq!(hertz(Combo(200)), pitches[7]);
    }

    #[test]
    fn a_greater_event_sounds_for_longer() {
        let lengths = [Lock, Clear, BigClear, PerfectClear, Win, Record].map(|sound| render(&[sound], 10).len());
        assert!(lengths.is_sorted(), "{lengths:?}");
    }

    #[test]
    fn each_step_of_volume_is_louder() {
        assert!((1..10).all(|volume| peak(&render(&[Lock], volume)) < peak(&render(&[Lock], volume + 1))));
    }

    #[test]
    fn different_sounds_add_up_and_equal_ones_do_not() {
        let (drop, clear, both) = (
            render(&[HardDrop], 10),
            render(&[Clear], 10),
            render(&[HardDrop, Clear], 10),
        );
        assert!((0..drop.len()).all(|at| both[at] == drop[at] + clear[at]));
        assert_eq!(render(&[Clear; 10], 10), clear);
    }
}
