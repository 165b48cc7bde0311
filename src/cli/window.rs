//! The commands that open the window. Their files are read first, so that an error needs no display.

use super::args::{Args, Failure};
use super::setup::SetupOptions;
use crate::app::Start;
use crate::blocks::Mode;
use crate::host::player::Player;
use crate::host::recording::Recording;

pub fn play(mut args: Args) -> Result<Start, Failure> {
    let options = SetupOptions::take(&mut args)?;
    args.finish()?;
    Ok(Start::Play(options.load()?))
}

pub fn versus(mut args: Args) -> Result<Start, Failure> {
    let (options, players) = (SetupOptions::take(&mut args)?, args.players()?);
    args.finish()?;
    if !(2..=4).contains(&players.len()) || players.iter().any(|player| matches!(player, Player::Program(_))) {
        return Err(Failure::Usage("versus takes two to four players, each _, cpu or cpu:1 to cpu:5".into()));
    }
    match options.load()? {
        setup if setup.mode == Mode::Endless => Ok(Start::Versus(setup, players)),
        _ => Err(Failure::Usage("versus has no --mode".into())),
    }
}

pub fn five(mut args: Args) -> Result<Start, Failure> {
    let players = args.players()?;
    args.finish()?;
    match players.try_into() {
        Ok(pair) => Ok(Start::Five(Some(pair))),
        Err(players) if players.is_empty() => Ok(Start::Five(None)),
        Err(_) => Err(Failure::Usage("five takes two players, or none".into())),
    }
}

pub fn edit(mut args: Args) -> Result<Start, Failure> {
    let file = args.word();
    args.finish()?;
    Ok(file.map_or(Ok(Start::Edit(None)), |file| Start::edit(file.as_ref()))?)
}

pub fn watch(mut args: Args) -> Result<Start, Failure> {
    let file = args.word().ok_or_else(|| Failure::Usage("watch takes a file".into()))?;
    args.finish()?;
    Ok(Start::Watch(Recording::load(file.as_ref())?))
}
