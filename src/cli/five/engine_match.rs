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

const MOST_GAMES: u64 = 1_000_000;
const DEFAULT_GAMES: u64 = 10;
const DEFAULT_MOVE_MILLIS: u64 = 100;

/// Player 1 is O in every game; the starter alternates.
struct MatchPlayer {
    computer: ComputerPlayer,
    name: String,
    wins: u64,
}

pub fn play_match(mut args: Args) -> Result<(), Failure> {
    let games = args.number("games", 1..=MOST_GAMES)?;
    let millis = args
        .number("move-ms", 0..=MAX_MOVE_MILLIS.into())?
        .unwrap_or(DEFAULT_MOVE_MILLIS) as u32;
    let size = args
        .number("size", MIN_SIZE.into()..=MAX_SIZE.into())?
        .map_or(USUAL_SIZE, |size| size as u8);
    let openings_path = args.path("openings")?;
    let save = args.path("save")?;
    let players = args.players()?;
    args.finish()?;
    let match_players = match &players[..] {
        [first, second] => match_player(first).zip(match_player(second)),
        _ => None,
    };
    let usage = || Failure::Usage("match takes two players, each cpu, cpu:1 to cpu:5 or a program".into());
    let mut match_players: [MatchPlayer; 2] = match_players.ok_or_else(usage)?.into();
    let openings = match &openings_path {
        Some(path) => files::load(path, TEXT_LIMIT, |text| openings::parse(text, size, Rule::FiveOrMore))?,
        None => vec![Vec::new()],
    };
    let games = match games {
        Some(games) => games,
        // Each opening is played from both sides.
        None if openings_path.is_some() => 2 * openings.len() as u64,
        None => DEFAULT_GAMES,
    };
    let mut save_folder = save.as_deref().map(SaveFolder::open).transpose()?;

    let mut progress = Progress::default();
    for index in 0..games {
        progress.show(index, games);
        let starter = if index.is_multiple_of(2) { Side::O } else { Side::X };
        let mut game = Game::new(size, Rule::FiveOrMore, starter);
        for &step in &openings[index as usize / 2 % openings.len()] {
            game.play(step);
        }
        let forfeit = play_out(&mut game, &mut match_players, millis)?;
        let result = match game.winner() {
            Some(winner) => {
                match_players[winner as usize].wins += 1;
                format!("player {} wins", winner.number())
            }
            None => "draw".into(),
        };
        let starter = starter.number();
        let moves = game.moves().len();
        progress.wipe();
        print(&format_args!(
            "game {}: {result} after {moves} moves, player {starter} started{forfeit}",
            index + 1
        ));
        if let Some(save_folder) = &mut save_folder {
            save_folder.add(&Record {
                game,
                names: match_players.each_ref().map(|match_player| match_player.name.clone()),
            })?;
        }
    }
    let [wins, losses] = match_players.each_ref().map(|match_player| match_player.wins);
    report("wins-1", &wins);
    report("wins-2", &losses);
    report("draws", &(games - wins - losses));
    report("elo", &elo(wins, losses, games));
    Ok(())
}

fn match_player(player: &Player) -> Option<MatchPlayer> {
    Some(MatchPlayer {
        computer: ComputerPlayer::new(player, GRACE_MILLIS)?,
        name: Player::name(player).to_string(),
        wins: 0,
    })
}

/// Finishes the game, and gives the words about a forfeit if there was one.
fn play_out(game: &mut Game, match_players: &mut [MatchPlayer; 2], millis: u32) -> Result<String, Text> {
    while game.outcome().is_none() {
        let side = game.to_move();
        let MatchPlayer { computer, name, .. } = &mut match_players[side as usize];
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
struct SaveFolder {
    folder: PathBuf,
    number: u64,
}

impl SaveFolder {
    fn open(folder: &Path) -> Result<SaveFolder, FileError> {
        std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, error))?;
        Ok(SaveFolder {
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
