//! Results as a difference in strength.

/// A player's lead in Elo, with Wilson's 95% interval, which stays honest for few games and lopsided results.
pub fn elo(wins: u64, losses: u64, games: u64) -> String {
    const Z: f64 = 1.96;
    if games == 0 {
        return "+0 (95% interval -inf to +inf)".into();
    }
    let points = (games + wins - losses) as f64 / 2.0;
    let games = games as f64;
    let middle = (points + Z * Z / 2.0) / (games + Z * Z);
    let spread = Z * (points * (games - points) / games + Z * Z / 4.0).sqrt() / (games + Z * Z);
    let [lead, least, most] = [points / games, middle - spread, middle + spread].map(|score| match score {
        ..1e-9 => "-inf".into(),
        0.999_999_999.. => "+inf".into(),
        _ => format!("{:+}", (400.0 * (score / (1.0 - score)).log10()).round() as i32),
    });
    format!("{lead} (95% interval {least} to {most})")
}

#[cfg(test)]
mod tests {
    use super::elo;

    #[test]
    fn elo_has_an_interval_even_for_a_clean_sweep() {
        assert_eq!(elo(50, 50, 100), "+0 (95% interval -68 to +68)");
        assert_eq!(elo(70, 20, 100), "+191 (95% interval +113 to +269)");
        assert_eq!(elo(10, 0, 10), "+inf (95% interval +166 to +inf)");
        assert_eq!(elo(0, 10, 10), "-inf (95% interval -inf to -166)");
    }
}
