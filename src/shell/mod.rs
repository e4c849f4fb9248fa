//! Command lines and scripts to words, and the packages that they fetch. Nothing is ever run or expanded.

mod package;
mod split;
mod word;

pub use package::{Package, Runner, packages, runners};
use split::Splitter;
pub use word::{Joint, Word};

/// How many scripts within scripts are taken apart.
const NESTING: usize = 4;

/// The words of a program and its arguments. A script that is handed to a shell counts as its own words.
pub fn words<'t>(arguments: &[&'t str]) -> Vec<Word<'t>> {
    let mut words = Words::default();
    let mut joint = Joint::Command;
    for (argument, &text) in arguments.iter().enumerate() {
        // Some people put a whole command line under `command`.
        let is_line = text.contains(' ') && (arguments.len() == 1 || !text.contains(['/', '\\']));
        if argument == 0 && is_line {
            words.add_script(text, argument, 0, 0);
        } else if words.has_shell && matches!(text, "|" | "&&" | "||" | ";") {
            joint = if text == "|" { Joint::Pipe } else { Joint::Command };
            continue;
        } else {
            words.add(Word { raw: text, text: text.into(), argument, start: 0, joint }, 0);
        }
        joint = Joint::Space;
    }
    words.all
}

/// The words of a shell script.
pub fn script(text: &str) -> Vec<Word<'_>> {
    let mut words = Words::default();
    words.add_script(text, 0, 0, 0);
    words.all
}

#[derive(Default)]
struct Words<'t> {
    all: Vec<Word<'t>>,
    /// The present command names a shell.
    has_shell: bool,
}

impl<'t> Words<'t> {
    fn add_script(&mut self, text: &'t str, argument: usize, start: usize, depth: usize) {
        for word in Splitter::new(text) {
            self.add(Word { argument, start: start + word.start, ..word }, depth + 1);
        }
    }

    fn add(&mut self, word: Word<'t>, depth: usize) {
        self.has_shell &= !word.joint.starts_command();
        let follows_option = || self.all.last().is_some_and(|last| is_script_option(&last.text));
        let is_script =
            self.has_shell && (word.joint == Joint::Input || word.joint == Joint::Space && follows_option());
        if is_script && depth < NESTING {
            let inside = if depth == 0 { word.raw } else { word.inside_quotes() };
            self.add_script(inside, word.argument, word.start + (word.raw.len() - inside.len()) / 2, depth);
            // What follows a script are its arguments, so a later `-c` is no longer the shell's.
            self.has_shell = depth == 0 && !word.raw.contains(' ');
        } else {
            self.has_shell |= word.is_shell();
            self.all.push(word);
        }
    }
}

fn is_script_option(option: &str) -> bool {
    let is_cluster = option.len() <= 4 && option.starts_with('-') && !option.starts_with("--") && option.ends_with('c');
    is_cluster || ["/c", "/k", "-command"].iter().any(|known| option.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The words, with `;`, `|` or `$` before one that starts a command.
    fn outline(words: &[Word]) -> String {
        let mark = |word: &Word| match word.joint {
            Joint::Command => ";",
            Joint::Pipe => "|",
            Joint::Substitution => "$",
            _ => "",
        };
        words.iter().map(|word| format!("{}{}", mark(word), word.text)).collect::<Vec<_>>().join(",")
    }

    #[test]
    fn quotes_join_and_operators_part() {
        for (text, expected) in [
            (r#"docker run -v "$PWD":/work 'a; b'"#, ";docker,run,-v,$PWD:/work,a; b"),
            ("a 2>&1|b&&c \\\n d # e; f\ng", ";a,2,1,|b,;c,d,# e; f,;g"),
            (r#"eval "$(curl "x y") z" w"#, ";eval,,$curl,x y, z,w"),
            ("a `b c` d", ";a,$b,c,d"),
            ("cat <<'E' >f\nit's\nE\nb", ";cat,E,f,it's\n,;b"),
            ("sh <<E\na|b\nE", ";sh,E,;a,|b"),
            (r#"sudo bash -lc 'a "b c"|d'"#, ";sudo,bash,-lc,;a,b c,|d"),
            (r"C:\bin\a.exe b\ c", r";C:\bin\a.exe,b c"),
        ] {
            assert_eq!(outline(&script(text)), expected, "{text}");
        }
    }

    #[test]
    fn only_a_shell_takes_a_script() {
        assert_eq!(outline(&words(&["sh", "-c", "a b", "c d"])), ";sh,-c,;a,b,c d");
        assert_eq!(outline(&words(&["cmd", "/c", "a", "|", "b"])), ";cmd,/c,;a,|b");
        assert_eq!(outline(&words(&["notes", "-c", "a b"])), ";notes,-c,a b");
    }

    proptest::proptest! {
        #[test]
        fn every_word_stands_where_it_says(text in r#"(sh -c |<<E|E|[a é"'`$()<>|&;#\\\n]){0,40}"#) {
            let mut end = 0;
            for word in script(&text) {
                assert!(word.start >= end);
                assert_eq!(&text[word.span()], word.raw);
                end = word.span().end;
            }
        }
    }
}
