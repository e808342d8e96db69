//! Numbers and names as they are shown.

/// A number to three significant digits.
pub fn number(value: f64) -> String {
    if value != 0.0 && !(1e-3..1e5).contains(&value.abs()) {
        return format!("{value:.1e}");
    }
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 5.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// A count with its noun: "1 ball", "12,000 balls".
pub fn count(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A scene's own words, on one line and short enough to lay out in every frame.
pub fn shortened(text: &str, characters: usize) -> String {
    let mut rest = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = rest.by_ref().take(characters).collect();
    if rest.next().is_some() { start + "…" } else { start }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short() {
        let shown = [0.0, 9.81, -0.5, 100.0, 1234.6, 0.001234, 2.5e9].map(number);
        assert_eq!(shown, ["0", "9.81", "-0.5", "100", "1235", "0.00123", "2.5e9"]);
        assert_eq!(
            [1, 999, 1000, 1234567].map(|n| count(n, "ball")),
            ["1 ball", "999 balls", "1,000 balls", "1,234,567 balls"]
        );
    }
}
