//! Sends honest data through the check for secret material, and prints what it would deny:
//!
//! ```sh
//! cargo bench --bench honest -- files FOLDER…           # 10,000 files, spread evenly over the folders
//! cargo bench --bench honest -- random GIGABYTES [FORM…]
//! ```

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD},
};
use toolvet::internals::find_secret;
use walkdir::WalkDir;

const FILES: usize = 10_000;
const LARGEST_FILE: u64 = 1 << 20;
/// Random bytes in one argument.
const PIECE: usize = 1_000_000;

type Encoder = fn(&[u8]) -> String;

const FORMS: [(&str, Encoder); 7] = [
    ("base64url", |bytes| URL_SAFE_NO_PAD.encode(bytes)),
    ("base64url-wrapped", |bytes| wrapped(&URL_SAFE_NO_PAD.encode(bytes), 64, "\n")),
    ("base64", |bytes| STANDARD.encode(bytes)),
    ("base64-wrapped", |bytes| wrapped(&STANDARD.encode(bytes), 76, "\r\n")),
    ("hex", hex),
    ("hex-wrapped", |bytes| wrapped(&hex(bytes), 60, "\n")),
    ("percent", percent),
];

fn wrapped(text: &str, width: usize, line_end: &str) -> String {
    text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(line_end)
}

fn hex(bytes: &[u8]) -> String {
    let mut digits = vec![0; 2 * bytes.len()];
    hex::encode_to_slice(bytes, &mut digits).unwrap();
    String::from_utf8(digits).unwrap()
}

fn percent(bytes: &[u8]) -> String {
    percent_encoding::percent_encode(bytes, percent_encoding::NON_ALPHANUMERIC).collect()
}

/// A piece from the generator SplitMix64, which continues from `state`.
fn random_piece(state: &mut u64) -> Vec<u8> {
    let next = |_| {
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)).to_le_bytes()
    };
    (0..PIECE / 8).flat_map(next).collect()
}

/// Says whether every piece passed.
fn random(gigabytes: f64, wanted: &[&str]) -> bool {
    let (pieces, mut all_passed) = ((gigabytes * 1e9) as usize / PIECE, true);
    for (mut state, (form, encode)) in (1..).zip(FORMS) {
        if wanted.is_empty() || wanted.contains(&form) {
            let judge = |piece| Some((piece, &find_secret(&encode(&random_piece(&mut state)))?.id));
            let denied: Vec<_> = (0..pieces).filter_map(judge).collect();
            println!("{form}: {} of {pieces} pieces of 1 MB denied {denied:?}", denied.len());
            all_passed &= denied.is_empty();
        }
    }
    all_passed
}

/// A file as an agent would send it: text as it is, and anything else as base64.
fn as_argument(path: &Path) -> String {
    String::from_utf8(fs::read(path).unwrap()).unwrap_or_else(|binary| STANDARD.encode(binary.as_bytes()))
}

fn files(folders: &[&str]) {
    let entries = folders.iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()).flatten();
    let fits = |entry: &walkdir::DirEntry| entry.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST_FILE);
    let all: Vec<PathBuf> = entries.filter(fits).map(walkdir::DirEntry::into_path).collect();
    let (count, mut bytes, mut denied) = (all.len().min(FILES), 0, BTreeMap::<_, Vec<_>>::new());
    for path in (0..count).map(|number| &all[number * all.len() / count]) {
        let argument = as_argument(path);
        bytes += argument.len();
        find_secret(&argument).inspect(|pattern| denied.entry(&pattern.id).or_default().push(path));
    }
    for (pattern, paths) in &denied {
        println!("{pattern}: {}", paths.len());
        paths.iter().for_each(|path| println!("  {}", path.display()));
    }
    println!("{} of {count} files denied ({} MB)", denied.values().flatten().count(), bytes / 1_000_000);
}

fn main() -> ExitCode {
    let args: Vec<_> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let passed = match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["files", folders @ ..] => {
            files(folders);
            true
        }
        ["random", gigabytes, forms @ ..] => random(gigabytes.parse().expect("a number of gigabytes"), forms),
        [] => random(0.1, &[]),
        _ => panic!("expected `files FOLDER…` or `random GIGABYTES [FORM…]`"),
    };
    ExitCode::from(u8::from(!passed))
}
