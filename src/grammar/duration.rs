//! Go durations, RFC 3339 timestamps and Kubernetes quantities.

/// The seconds in a Go duration such as `1h30m`.
pub fn seconds(text: &str) -> Option<f64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0.0);
    }
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut total = 0.0;
    loop {
        let (amount, tail) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, tail) = tail.split_at(tail.find(is_numeric).unwrap_or(tail.len()));
        let scale = match unit {
            "ns" => 1e-9,
            "us" | "µs" | "μs" => 1e-6,
            "ms" => 1e-3,
            "s" => 1.0,
            "m" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        total += amount.parse::<f64>().ok()? * scale;
        rest = tail;
        if rest.is_empty() {
            // Go counts nanoseconds in 64 bits.
            return (total < 9.223e9).then_some(if text.starts_with('-') { -total } else { total });
        }
    }
}

pub fn is_date(text: &str) -> bool {
    let Some([year, month, day]) = numbers(text, '-', [4, 2, 2]) else {
        return false;
    };
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1..=12).contains(&month) && (1..=days).contains(&day)
}

pub fn is_timestamp(text: &str) -> bool {
    let Some((date, rest)) = text.split_once('T') else {
        return false;
    };
    let Some((time, zone)) = rest.split_at_checked(8) else {
        return false;
    };
    let zone = zone.strip_prefix('.').map_or(zone, |fraction| {
        fraction.trim_start_matches(|c: char| c.is_ascii_digit())
    });
    is_date(date)
        && numbers(time, ':', [2, 2, 2])
            .is_some_and(|[hour, minute, second]| hour < 24 && minute < 60 && second < 60)
        && (zone == "Z"
            || zone
                .strip_prefix(['+', '-'])
                .and_then(|offset| numbers(offset, ':', [2, 2]))
                .is_some())
}

fn numbers<const N: usize>(text: &str, separator: char, widths: [usize; N]) -> Option<[u32; N]> {
    let mut parts = text.split(separator);
    let mut numbers = [0; N];
    for (number, width) in numbers.iter_mut().zip(widths) {
        *number = parts
            .next()
            .filter(|part| part.len() == width && !part.starts_with('+'))?
            .parse()
            .ok()?;
    }
    parts.next().is_none().then_some(numbers)
}

pub fn is_quantity(text: &str) -> bool {
    const SUFFIXES: [&str; 16] = [
        "", "n", "u", "m", "k", "M", "G", "T", "P", "E", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei",
    ];
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let suffix = unsigned.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let is_exponent = suffix
        .strip_prefix(['e', 'E'])
        .is_some_and(|power| power.parse::<i32>().is_ok());
    unsigned[..unsigned.len() - suffix.len()]
        .parse::<f64>()
        .is_ok()
        && (SUFFIXES.contains(&suffix) || is_exponent)
}

/// The number in `25%`.
pub fn percentage(text: &str) -> Option<i64> {
    text.strip_suffix('%')?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_need_go_units() {
        assert_eq!(
            ["0", "1h30m", "-1.5s", "2000ms"].map(seconds),
            [0.0, 5400.0, -1.5, 2.0].map(Some)
        );
        assert!(seconds("1µs").is_some());
        assert_eq!(
            ["", "300", "1d", "s", "1h 2m", "9999999h"].map(seconds),
            [None; 6]
        );
    }

    #[test]
    fn timestamps_need_a_zone_and_a_real_day() {
        assert!(is_timestamp("2024-02-29T03:04:05.5+01:00"));
        assert!(
            !["2025-02-29T03:04:05Z", "2024-01-02", "2024-01-02T03:04:05"]
                .into_iter()
                .any(is_timestamp)
        );
    }
}
