//! Cargo's build script. It saves bytes in two ways: it compresses the larger built-in files
//! for `packed.rs`, and it has MinGW's linker leave out the unwind tables.

#[path = "text/hash.rs"]
mod hash;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// The files in `src` that `packed!` can name.
const PACKED: &[&str] = &["cli/commands.txt", "cli/help.txt", "five/engine/weights.bin"];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    for name in PACKED {
        println!("cargo::rerun-if-changed=src/{name}");
        pack(&fs::read(Path::new("src").join(name))?, &out.join(name))?;
    }
    println!("cargo::rerun-if-changed=src/text");
    for entry in fs::read_dir("src/text")? {
        let entry = entry?;
        if entry.path().extension() == Some("txt".as_ref()) {
            let file = fs::read_to_string(entry.path())?;
            pack_language(&file, &out.join("text").join(entry.file_name()))?;
        }
    }
    if variable("PROFILE") == "release" && variable("TARGET") == "x86_64-pc-windows-gnu" {
        drop_unwind_tables(&out)?;
    }
    Ok(())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn pack(bytes: &[u8], to: &Path) -> io::Result<()> {
    const SMALLEST: u8 = 10;
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::write(to, miniz_oxide::deflate::compress_to_vec(bytes, SMALLEST))
}

/// Writes what `text/catalog.rs` reads: the translations, and beside them the hashes of their English.
fn pack_language(file: &str, to: &Path) -> io::Result<()> {
    let (mut hashes, mut translations) = (Vec::new(), String::new());
    for (english, line) in file.lines().zip(file.lines().skip(1)) {
        if let Some(translation) = line.strip_prefix('=') {
            hashes.extend(hash::hash(english.trim_ascii()));
            translations += translation.trim_ascii();
            translations.push('\n');
        }
    }
    pack(translations.as_bytes(), to)?;
    fs::write(to.with_extension("txt.hashes"), hashes)
}

/// A panic aborts, so nothing unwinds the game's own functions. On Linux, `no_backtrace.rs` does this job.
fn drop_unwind_tables(out: &Path) -> io::Result<()> {
    let (script, trial) = (out.join("no_unwind_tables.ld"), out.join("trial.rs"));
    fs::write(
        &script,
        "SECTIONS { /DISCARD/ : { *(.pdata*) *(.xdata*) } } INSERT AFTER .text;",
    )?;
    let option = format!("-T{}", script.display());

    // Only GNU's linker reads such a script, so it is tried on an empty program first.
    fs::write(&trial, "fn main() {}")?;
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(trial).arg("--out-dir").arg(out);
    rustc.args(["--target", &variable("TARGET"), &format!("-Clink-arg={option}")]);
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    if rustc.output()?.status.success() {
        println!("cargo::rustc-link-arg-bin=kostky={option}");
    }
    Ok(())
}
