//! The built-in piece sets and maps.
