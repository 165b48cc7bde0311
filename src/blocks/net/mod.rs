//! Versus over a network, without the sockets.
