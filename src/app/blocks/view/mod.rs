//! How the game looks. Nothing here knows which screen it is drawn on.

mod callout;
pub mod countdown;
pub mod effects;
pub mod hud;
pub mod map_picture;
pub mod match_result;
pub mod side_panel;
pub mod solo_view;
pub mod statistics_table;
pub mod summary;
pub mod thumbnail;
pub mod tiles;
pub mod versus_view;
pub mod well_view;
