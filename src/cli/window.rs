//! The commands that open the window. Their files are read first, so that an error needs no display.

use super::args::{Args, Failure, usage};
use super::setup::SetupOptions;
use super::terms;
use crate::app::Start;
use crate::blocks::Mode;
use crate::blocks::bot::tbp;
use crate::blocks::terms::Terms;
use crate::os::files::{self, FileError};
use crate::play::player::Player;
use crate::play::recording::Recording;
use std::path::Path;

pub fn play(mut args: Args) -> Result<Start, Failure> {
    let options = SetupOptions::take(&mut args)?;
    args.finish()?;
    Ok(Start::Play(options.load()?))
}

pub fn versus(mut args: Args) -> Result<Start, Failure> {
    let options = SetupOptions::take(&mut args)?;
    let mut players = args.players()?;
    let terms = Terms {
        first_to: terms::take_first_to(&mut args)?,
        handicaps: terms::take_handicaps(&mut args, players.len())?,
    };
    args.finish()?;
    if !(2..=4).contains(&players.len()) {
        return Err(usage(
            "versus takes two to four players, each _, cpu, cpu:1 to cpu:5 or a TBP program",
        ));
    }
    let setup = options.load()?;
    if setup.mode != Mode::Endless {
        return Err(usage("versus has no --mode"));
    }
    for player in &mut players {
        if let Player::Program(path) = player {
            tbp::check_setup(&setup).map_err(|cause| Failure::Usage(format!("{}: {cause}", path.display())))?;
            check_program(path)?;
            // A saved match may be continued from another folder.
            *path = files::absolute(path);
        }
    }
    Ok(Start::Versus(setup, players, terms))
}

pub fn five(mut args: Args) -> Result<Start, Failure> {
    let players = args.players()?;
    args.finish()?;
    if !matches!(players.len(), 0 | 2) {
        return Err(usage("five takes two players, or none"));
    }
    for player in &players {
        match player {
            Player::Program(path) => check_program(path)?,
            Player::PacedCpu(..) => return Err(usage("a speed is for falling blocks only")),
            Player::Human | Player::Cpu(_) => {}
        }
    }
    Ok(Start::Five(players.try_into().ok()))
}

fn check_program(path: &Path) -> Result<(), FileError> {
    match path.metadata() {
        // Windows adds the extension to a program's name.
        Err(error) if !(cfg!(windows) && path.with_extension("exe").exists()) => Err(FileError::io(path, error)),
        _ => Ok(()),
    }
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
    let file = args.file("watch takes a file")?;
    args.finish()?;
    Ok(Start::Watch(Recording::load(&file)?))
}
