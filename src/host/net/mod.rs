//! Versus over TCP.
