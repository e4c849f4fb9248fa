//! Rules for system calls, compiled to a seccomp filter. The usual library for this cannot hand a call to a supervisor.

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, c_long, sock_filter};

/// `AUDIT_ARCH_X86_64` or `AUDIT_ARCH_AARCH64`.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xc000_003e } else { 0xc000_00b7 };
/// Calls from this number on are newer than Linux 6.5, or belong to the x32 interface. They are answered as an older
/// kernel would, so that a future way out is closed before we have heard of it.
const FIRST_UNKNOWN_CALL: u32 = 452;

#[derive(Clone, Copy)]
pub enum Verdict {
    Allow,
    /// Return this error number at once. With 0, the call succeeds and does nothing.
    Return(i32),
    Supervise,
}

/// Holds if the low half of an argument, masked, has a value.
#[derive(Clone, Copy)]
pub struct Test {
    pub argument: u32,
    pub mask: u32,
    pub value: u32,
}

/// The first rule whose call and tests match decides. A call without one is allowed.
pub struct Rule {
    pub call: c_long,
    pub tests: Vec<Test>,
    pub verdict: Verdict,
}

pub fn compile(rules: &[Rule]) -> Vec<sock_filter> {
    // Offsets in `seccomp_data`.
    let (call, architecture, argument) = (load(0), load(4), |index| load(16 + 8 * index));
    let unknown = give(Verdict::Return(libc::ENOSYS));
    let mut program = vec![architecture, jump(BPF_JEQ, ARCHITECTURE, 1, 0), unknown];
    program.extend([call, jump(BPF_JGE, FIRST_UNKNOWN_CALL, 0, 1), unknown]);
    for rule in rules {
        // Each test takes three instructions, and a failed one skips the rest and the verdict.
        let skip = |tests_left: usize| (3 * tests_left + 1) as u8;
        program.extend([call, jump(BPF_JEQ, rule.call as u32, 0, skip(rule.tests.len()))]);
        for (test, left) in rule.tests.iter().zip((0..rule.tests.len()).rev()) {
            let masked = step(BPF_ALU | BPF_AND, test.mask);
            program.extend([argument(test.argument), masked, jump(BPF_JEQ, test.value, 0, skip(left))]);
        }
        program.push(give(rule.verdict));
    }
    program.push(give(Verdict::Allow));
    program
}

fn step(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: u32) -> sock_filter {
    step(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn jump(comparison: u32, value: u32, skip_if_true: u8, skip_if_false: u8) -> sock_filter {
    sock_filter { jt: skip_if_true, jf: skip_if_false, ..step(BPF_JMP | comparison, value) }
}

fn give(verdict: Verdict) -> sock_filter {
    let action = match verdict {
        Verdict::Allow => libc::SECCOMP_RET_ALLOW,
        Verdict::Return(error) => libc::SECCOMP_RET_ERRNO | error as u32,
        Verdict::Supervise => libc::SECCOMP_RET_USER_NOTIF,
    };
    step(BPF_RET, action)
}
