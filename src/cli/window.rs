//! The commands that open the window. Their files are read first, so that an error needs no display.

use super::args::{Args, Failure};
use super::setup::SetupOptions;
use super::terms;
use crate::app::Start;
use crate::blocks::Mode;
use crate::blocks::terms::Terms;
use crate::os::files::FileError;
use crate::play::player::Player;
use crate::play::recording::Recording;

pub fn play(mut args: Args) -> Result<Start, Failure> {
    let options = SetupOptions::take(&mut args)?;
    args.finish()?;
    Ok(Start::Play(options.load()?))
}

pub fn versus(mut args: Args) -> Result<Start, Failure> {
    let options = SetupOptions::take(&mut args)?;
    let players = args.players()?;
    let terms = Terms {
        first_to: terms::take_first_to(&mut args)?,
        handicaps: terms::take_handicaps(&mut args, players.len())?,
    };
    args.finish()?;
    if !(2..=4).contains(&players.len()) || players.iter().any(|player| matches!(player, Player::Program(_))) {
        return Err(Failure::Usage(
            "versus takes two to four players, each _, cpu or cpu:1 to cpu:5".into(),
        ));
    }
    let setup = options.load()?;
    if setup.mode != Mode::Endless {
        return Err(Failure::Usage("versus has no --mode".into()));
    }
    Ok(Start::Versus(setup, players, terms))
}

pub fn five(mut args: Args) -> Result<Start, Failure> {
    let players = args.players()?;
    args.finish()?;
    if !matches!(players.len(), 0 | 2) {
        return Err(Failure::Usage("five takes two players, or none".into()));
    }
    for player in &players {
        // Windows adds the extension to a program's name.
        if let Player::Program(path) = player
            && let Err(error) = path.metadata()
            && !(cfg!(windows) && path.with_extension("exe").exists())
        {
            return Err(FileError::io(path, error).into());
        }
    }
    Ok(Start::Five(players.try_into().ok()))
}

pub fn edit(mut args: Args) -> Result<Start, Failure> {
    let file = args.word();
    args.finish()?;
    match file {
        Some(file) => Ok(Start::edit(file.as_ref())?),
        None => Ok(Start::Edit(None)),
    }
}

pub fn watch(mut args: Args) -> Result<Start, Failure> {
    let file = args.word().ok_or_else(|| Failure::Usage("watch takes a file".into()))?;
    args.finish()?;
    Ok(Start::Watch(Recording::load(file.as_ref())?))
}
