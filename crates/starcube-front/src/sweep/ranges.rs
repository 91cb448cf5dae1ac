//! Lists and ranges of values, such as `shear,selection`, `star:4..9`, `0.1..0.9:0.2` and `1..1024:x4`.

/// The most runs in a sweep.
pub(super) const MOST_RUNS: usize = 100_000;

/// Splits a list at its commas, but not at those within a spec such as `nkstar:5,3` or `hotspot:0,9`.
pub(super) fn split(list: &str) -> Vec<String> {
    let mut items: Vec<String> = Vec::new();
    for piece in list.split(',').map(str::trim) {
        let continues = piece.starts_with(|c: char| c.is_ascii_digit() || c == '@');
        match items
            .last_mut()
            .filter(|spec| continues && spec.starts_with(char::is_alphabetic) && spec.contains(':'))
        {
            Some(spec) => spec.extend([",", piece]),
            None => items.push(piece.into()),
        }
    }
    items
}

/// The values of `text`. Its ranges move together, so `torus:4..6x4..6` is three square tori.
pub(super) fn expand(text: &str) -> Result<Vec<String>, String> {
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
    let leading = |text: &str| text.len() - text.trim_start_matches(is_numeral).len();
    let mut values = vec![String::new()];
    let mut rest = text;
    let mut has_range = false;
    while let Some((before, after)) = rest.split_once("..") {
        let (fixed, first) = before.split_at(before.trim_end_matches(is_numeral).len());
        let mantissa = fixed.trim_end_matches(['-', '+']).strip_suffix(['e', 'E']);
        if mantissa.is_some_and(|mantissa| mantissa.parse::<f64>().is_ok()) {
            return Err("write a range's numbers in full, as in 1000..100000:x10".into());
        }
        let (last, after) = after.split_at(leading(after));
        let (step, after) = match after.strip_prefix(':') {
            Some(after) => {
                after.split_at(after.strip_prefix('x').map_or(leading(after), |by| 1 + leading(by)))
            }
            None => ("", after),
        };
        let numbers = range(first, last, step)?;
        if has_range && numbers.len() != values.len() {
            return Err("its ranges move together, so they must be of one length".into());
        }
        values = values
            .iter()
            .cycle()
            .zip(numbers)
            .map(|(start, number)| [start, fixed, &number].concat())
            .collect();
        rest = after;
        has_range = true;
    }
    Ok(values.into_iter().map(|value| value + rest).collect())
}

/// The numbers from `first` to `last`. They are counted in units of the last decimal place, so none is rounded.
fn range(first: &str, last: &str, step: &str) -> Result<Vec<String>, String> {
    const FORM: &str =
        "write a range as 4..9, or with a step as 0.1..0.9:0.2, or with a factor as 1..1024:x4";
    let decimals = |text: &str| text.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let places = decimals(first).max(decimals(last)).max(decimals(step));
    if places > 30 {
        return Err("a range has at most 30 decimal places".into());
    }
    let units = |text: &str| {
        let digits = text.replacen('.', "", 1) + &"0".repeat(places - decimals(text));
        digits.parse::<u64>().ok().filter(|_| !text.is_empty() && !text.starts_with('.')).ok_or(FORM)
    };
    let first = units(first)?;
    let last = units(last)?;
    let (factor, term) = match step.strip_prefix('x') {
        Some(factor) => (factor.parse().map_err(|_| FORM)?, 0),
        None if step.is_empty() && places == 0 => (1, 1),
        None => (1, units(step)?),
    };
    let next = |&number: &u64| number.checked_mul(factor)?.checked_add(term).filter(|&next| next <= last);
    if first > last || next(&first).is_some_and(|second| second <= first) {
        return Err("a range must rise".into());
    }
    let numbers: Vec<_> = std::iter::successors(Some(first), next).take(MOST_RUNS + 1).collect();
    if numbers.len() > MOST_RUNS {
        return Err(format!("a sweep has at most {MOST_RUNS} runs; give the range a step"));
    }
    let write = |number: u64| {
        let digits = format!("{number:00$}", places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        format!("{whole}.{fraction}").trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    Ok(numbers.into_iter().map(write).collect())
}
