//! Five in a row against the clock and against other programs.
