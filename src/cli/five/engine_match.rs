//! `kostky match`: games between two computer players, and what they say of their strength.

use crate::cli::args::{Args, Failure};
use crate::cli::output::{Progress, print, report};
use crate::five::board::{MAX_SIZE, MIN_SIZE, Rule, Side, USUAL_SIZE};
use crate::five::game::Game;
use crate::five::openings;
use crate::five::psq::{self, Record};
use crate::join;
use crate::os::files::{self, FileError, TEXT_LIMIT};
use crate::os::job::Stop;
use crate::play::five::Fault;
use crate::play::five::referee::ComputerPlayer;
use crate::play::five::time_limits::{GRACE_MILLIS, MAX_MOVE_MILLIS};
use crate::play::player::Player;
use crate::text::Text;
use std::path::{Path, PathBuf};

/// Player 1 is O in every game; the starter alternates.
struct Entrant {
    computer: ComputerPlayer,
    name: String,
    wins: u64,
}

pub fn play_match(mut args: Args) -> Result<(), Failure> {
    let games = args.number("games", 1..=1_000_000)?;
    let millis = args.number("move-ms", 0..=MAX_MOVE_MILLIS.into())?.unwrap_or(100) as u32;
    let size = args
        .number("size", MIN_SIZE.into()..=MAX_SIZE.into())?
        .map_or(USUAL_SIZE, |size| size as u8);
    let (openings, save) = (args.path("openings")?, args.path("save")?);
    let players = args.players()?;
    args.finish()?;
    let entrants = match &players[..] {
        [first, second] => entrant(first).zip(entrant(second)),
        _ => None,
    };
    let usage = || Failure::Usage("match takes two players, each cpu, cpu:1 to cpu:5 or a program".into());
    let mut entrants: [Entrant; 2] = entrants.ok_or_else(usage)?.into();
    let games = games.or(openings.is_none().then_some(10));
    let openings = match openings {
        Some(path) => files::load(&path, TEXT_LIMIT, |text| openings::parse(text, size))?,
        None => vec![Vec::new()],
    };
    let games = games.unwrap_or(2 * openings.len() as u64);
    let mut archive = save.as_deref().map(Archive::open).transpose()?;

    let mut progress = Progress::default();
    for index in 0..games {
        progress.show(index, games);
        let mut game = Game::new(
            size,
            Rule::FiveOrMore,
            if index.is_multiple_of(2) { Side::O } else { Side::X },
        );
        openings[index as usize / 2 % openings.len()]
            .iter()
            .for_each(|&step| game.play(step));
        let forfeit = play_out(&mut game, &mut entrants, millis)?;
        let result = game.winner().map_or("draw".into(), |winner| {
            entrants[winner as usize].wins += 1;
            format!("player {} wins", winner.number())
        });
        let (starter, moves) = (game.starter().number(), game.moves().len());
        progress.wipe();
        print(&format_args!(
            "game {}: {result} after {moves} moves, player {starter} started{forfeit}",
            index + 1
        ));
        if let Some(archive) = &mut archive {
            archive.add(&Record {
                game,
                names: entrants.each_ref().map(|entrant| entrant.name.clone()),
            })?;
        }
    }
    let [wins, losses] = entrants.each_ref().map(|entrant| entrant.wins);
    report("wins-1", &wins);
    report("wins-2", &losses);
    report("draws", &(games - wins - losses));
    report("elo", &elo(wins, losses, games));
    Ok(())
}

fn entrant(player: &Player) -> Option<Entrant> {
    Some(Entrant {
        computer: ComputerPlayer::new(player, GRACE_MILLIS)?,
        name: Player::name(player).to_string(),
        wins: 0,
    })
}

/// Finishes the game, and gives the words about a forfeit if there was one.
fn play_out(game: &mut Game, entrants: &mut [Entrant; 2], millis: u32) -> Result<String, Text> {
    while game.outcome().is_none() {
        let side = game.to_move();
        let Entrant { computer, name, .. } = &mut entrants[side as usize];
        match computer.choose(game, millis, &Stop::default()) {
            Ok(step) => game.play(step),
            Err(Fault::Unusable(cause)) => return Err(join!("{}: {}"; *name, cause)),
            Err(Fault::Forfeit(reason)) => {
                game.concede(side);
                return Ok(format!("; {name} forfeits: {reason}"));
            }
        }
    }
    Ok(String::new())
}

/// A folder of numbered games, to which a match adds without replacing any.
struct Archive {
    folder: PathBuf,
    number: u64,
}

impl Archive {
    fn open(folder: &Path) -> Result<Archive, FileError> {
        std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, error))?;
        Ok(Archive {
            folder: folder.into(),
            number: 0,
        })
    }

    fn add(&mut self, record: &Record) -> Result<(), FileError> {
        loop {
            self.number += 1;
            let path = self.folder.join(format!("game-{:04}.psq", self.number));
            if !path.exists() {
                return files::write_atomically(&path, psq::write(record).as_bytes());
            }
        }
    }
}

/// Player 1's lead in Elo, with Wilson's 95% interval, which stays honest for few games and lopsided results.
fn elo(wins: u64, losses: u64, games: u64) -> String {
    const Z: f64 = 1.96;
    let points = (games + wins - losses) as f64 / 2.0;
    let games = games as f64;
    let middle = (points + Z * Z / 2.0) / (games + Z * Z);
    let spread = Z * (points * (games - points) / games + Z * Z / 4.0).sqrt() / (games + Z * Z);
    let [lead, least, most] = [points / games, middle - spread, middle + spread].map(|score| match score {
        ..1e-9 => "-inf".into(),
        0.999_999_999.. => "+inf".into(),
        _ => format!("{:+}", (400.0 * (score / (1.0 - score)).log10()).round() as i32),
    });
    format!("{lead} (95% interval {least} to {most})")
}

#[cfg(test)]
mod tests {
    use super::elo;

    #[test]
    fn elo_has_an_interval_even_for_a_clean_sweep() {
        assert_eq!(elo(50, 50, 100), "+0 (95% interval -68 to +68)");
        assert_eq!(elo(70, 20, 100), "+191 (95% interval +113 to +269)");
        assert_eq!(elo(10, 0, 10), "+inf (95% interval +166 to +inf)");
        assert_eq!(elo(0, 10, 10), "-inf (95% interval -inf to -166)");
    }
}
