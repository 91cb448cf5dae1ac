//! Keeps a user's text from driving the terminal. Files and pipes get it unchanged.

use std::io::{self, IsTerminal, Write};

use crate::error::printable;

/// As [`Write::write`].
pub(super) fn write(out: &mut (impl Write + IsTerminal), bytes: &[u8]) -> io::Result<usize> {
    if !out.is_terminal() {
        return out.write(bytes);
    }
    out.write_all(escaped(bytes).as_bytes())?;
    Ok(bytes.len())
}

fn escaped(bytes: &[u8]) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    String::from_utf8_lossy(bytes).split('\n').map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_tabs_and_line_feeds_pass() {
        let text = "é\t\u{1b}[2J\r,1\n\u{9b}\n";
        assert_eq!(super::escaped(text.as_bytes()), "é\t\\u{1b}[2J\\r,1\n\\u{9b}\n");
    }
}
