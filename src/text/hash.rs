//! What stands for an English message in a catalog. The build script uses this file too.

/// FNV-1a. A test looks every message up, so two with one hash would be noticed.
pub fn hash(english: &str) -> [u8; 4] {
    let mut hash: u32 = 0x811C_9DC5;
    for &byte in english.as_bytes() {
        hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    hash.to_le_bytes()
}
