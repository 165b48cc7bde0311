//! Leaves the unwind tables out of a release build for Linux. A panic aborts,
//! so nothing reads them, and they would be a twelfth of the executable.
//! `platform/no_backtrace.rs` then leaves out the code that would have read them.

use std::env;

const SCRIPT: &str = "SECTIONS { /DISCARD/ : { *(.eh_frame) *(.gcc_except_table*) } } INSERT AFTER .text;";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=src/build.rs");
    println!("cargo::rustc-check-cfg=cfg(no_unwind_tables)");
    let is = |name: &str, value: &str| env::var(name).unwrap_or_default() == value;
    // GNU ld and lld take the script; a linker of the user's own choice might not.
    let usual_linker = is("RUSTC_LINKER", "") && is("CARGO_ENCODED_RUSTFLAGS", "");
    if usual_linker && is("PROFILE", "release") && is("DEBUG", "false") && is("TARGET", "x86_64-unknown-linux-gnu") {
        let script = format!("{}/no_unwind_tables.ld", env::var("OUT_DIR").unwrap_or_default());
        std::fs::write(&script, SCRIPT)?;
        println!("cargo::rustc-cfg=no_unwind_tables");
        println!("cargo::rustc-link-arg-bins=-T{script}");
        println!("cargo::rustc-link-arg-bins=-Wl,--no-eh-frame-hdr");
    }
    Ok(())
}
