//! Any error ends the trainer with its message, so one type serves them all.

pub type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;
